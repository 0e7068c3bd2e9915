// A session in a worker, with the devices that every page gives it: storage, sound and gamepads.
import { Gamepads } from "./gamepads.js";
import { Link } from "./link.js";
import { Speaker } from "./speaker.js";
import { Store } from "./storage.js";
import { keepAwake } from "./wake_lock.js";

export class Host extends Link {
  /** @param {string} prefix of the names under which the session's items are stored */
  constructor(prefix) {
    super();
    /** @type {Status | undefined} as of the latest tick */
    this.status = undefined;
    this.on("status", (status) => (this.status = status));
    /** Settles on the first tick. */
    this.running = new Promise((resolve) => this.on("status", resolve));

    this.store = new Store(this, prefix);
    this.speaker = new Speaker(this);
    this.gamepads = new Gamepads(this);
    keepAwake(this);

    this.on("copied", (text) => navigator.clipboard?.writeText(text).catch(() => {}));

    addEventListener("pagehide", () => this.call("web_suspend"));
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.call("web_suspend");
    });
  }

  /**
   * @param {HTMLCanvasElement} canvas one that no worker has had
   * @param {unknown[]} values for the worker's `start`
   */
  async start(canvas, ...values) {
    this.status = undefined;
    await this.open();

    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const starting = { items: this.store.readAll(), seed };
    await this.ask("start", canvas.transferControlToOffscreen(), starting, ...values);
  }

  /**
   * Calls a function of web_session.h or web_events.h, if there is a session yet.
   * @param {string} name
   * @param {Argument[]} values
   */
  call(name, ...values) {
    if (this.status) this.tell("call", name, ...values);
  }

  /** @param {string} text a line for the player, shown over the game */
  notify(text) {
    this.call("web_notify", text);
  }
}
