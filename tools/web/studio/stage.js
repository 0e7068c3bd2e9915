// The running cart and the studio's Lua editors, on a canvas. This keeps their worker's files the
// same as the work's, and replaces a worker that an endless loop has taken.
import { download, element } from "../host/dom.js";
import { Host } from "../host/host.js";
import { listenToKeyboard, listenToTyping } from "../host/keyboard.js";
import { listenToMouse } from "../host/mouse.js";
import { currentFiles, isKept, keptName } from "./files.js";
import { make, notify } from "./ui.js";

const STUCK = 1500; // these are in milliseconds
const WATCH_INTERVAL = 250;

export class Stage {
  constructor() {
    this.host = new Host("dusk8-studio/player/");
    this.box = element("stage");
    this.keys = /** @type {HTMLTextAreaElement} */ (element("keys"));
    /** @type {import("./work.js").Work | undefined} */
    this.work = undefined;
    /** @type {Changes} */
    this.unsent = new Map();
    /** @type {Set<string>} files that are on their way to the worker */
    this.sending = new Set();
    this.runCount = 0;
    this.isStarting = false;
    this.hasBegun = false; // a cart whose files do not load has no frames to wait for
    this.hasCrashed = false;
    this.heardAt = 0;
    this.toldSize = "";

    listenToKeyboard(this.host, this.keys);
    listenToTyping(this.host, this.keys);
    listenToMouse(this.host, this.box);
    this.box.addEventListener("mousedown", (event) => event.preventDefault());
    this.box.addEventListener("pointerdown", () => this.focus());
    new ResizeObserver(() => this.fit()).observe(this.box);
    setInterval(() => this.watch(), WATCH_INTERVAL);
    this.listenToWorker();
  }

  listenToWorker() {
    const { host } = this;
    host.on("begun", () => (this.hasBegun = true));
    host.on("status", () => {
      this.heardAt = performance.now();
      this.fit();
    });
    host.on("log", (lines) => console.log("%s", lines));
    host.on("wrote", (name, content) => this.takeEditorsWrite(name, content));
    host.on("removed", (name) => this.takeEditorsWrite(name, null));
    host.on("notice", (text) => notify(text));
    host.on("captured", (name, content) =>
      download(name.replace(/^.*\./, `${this.work?.title}.`), content),
    );
    host.on("crash", (error) => {
      this.hasCrashed = true;
      notify(`The console has stopped, and starts again at your next edit. ${error}`, {
        isTrouble: true,
      });
    });
  }

  focus() {
    this.keys.focus({ preventScroll: true });
  }

  /** @param {string} digit that of the tab's key */
  showTab(digit) {
    const ALT = 4;
    this.focus();
    for (const isDown of [true, false])
      this.host.call("web_key", 0, digit, digit, ALT, isDown, false);
  }

  /**
   * Runs a cart from its beginning.
   * @param {import("./work.js").Work} work
   * @param {string} input an input file, to show the end of
   */
  async run(work, input = "") {
    const run = ++this.runCount;
    this.work = work;
    this.unsent = new Map();
    this.sending = new Set();
    this.hasBegun = this.hasCrashed = false;
    this.isStarting = true;
    this.heardAt = performance.now();
    this.toldSize = "";

    // A canvas belongs to its first worker for good.
    const canvas = make("canvas", { role: "img", ariaLabel: "The game and its editors" });
    this.box.querySelector("canvas")?.replaceWith(canvas);
    this.host.emit("trouble", null);
    await this.unlessStopped(this.host.start(canvas, currentFiles(work.files), input));

    if (run !== this.runCount) return;
    this.isStarting = false;
    this.send();
  }

  /** @param {Promise<unknown>} asking */
  async unlessStopped(asking) {
    try {
      await asking;
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError"))
        this.host.emit("crash", error);
    }
  }

  /** @param {Changes} changes */
  change(changes) {
    for (const [name, content] of changes) if (!isKept(name)) this.unsent.set(name, content);
    this.send();
  }

  /** Changes go one lot at a time, so a slow cart skips the versions in between. */
  async send() {
    if (this.unsent.size === 0 || this.sending.size > 0 || this.isStarting) return;

    const changes = this.unsent;
    const sending = (this.sending = new Set(changes.keys()));
    this.unsent = new Map();
    await this.unlessStopped(this.host.ask("change", changes));
    sending.clear();
    this.heardAt = performance.now();
    this.send();
  }

  /**
   * @param {string} name
   * @param {Bytes | null} content
   */
  takeEditorsWrite(name, content) {
    if (!this.work) return;
    if (!this.unsent.has(name) && !this.sending.has(name))
      return this.work.change(new Map([[name, content]]), this);
    if (!content) return; // the page's newer version stands

    const kept = keptName(name, this.work.files.keys());
    this.work.change(new Map([[kept, content]]));
    notify(`${name} was changed in two places at once. The other version is kept as ${kept}.`);
  }

  watch() {
    const isWaiting = this.unsent.size > 0 || this.sending.size > 0;
    const isDue = this.hasBegun || this.isStarting || this.sending.size > 0;
    if (document.hidden || !isDue || !this.box.offsetParent) this.heardAt = performance.now();

    const isStuck = performance.now() - this.heardAt > STUCK;
    element("stuck").hidden = !isStuck || this.hasCrashed;
    if (this.work && isWaiting && (isStuck || this.hasCrashed)) this.run(this.work);
  }

  /** The view has whole pixels of the device, so that all of its own are equal. */
  fit() {
    const view = this.host.status?.view;
    const canvas = this.box.querySelector("canvas");
    if (!view || !canvas) return;

    const density = devicePixelRatio;
    const { clientWidth, clientHeight } = this.box;
    const size = [Math.floor(clientWidth * density), Math.floor(clientHeight * density)];
    if (`${size}` !== this.toldSize) this.host.call("web_resize", ...size, Math.round(density));
    this.toldSize = `${size}`;

    canvas.style.width = `${(view.width * view.scale) / density}px`;
    canvas.style.height = `${(view.height * view.scale) / density}px`;
  }
}
