// Runs the loop that runtime/player/session.h describes, on the worker's own animation frames. A
// picture goes from here straight to the display, and so is no later than if the page had drawn it.
import { serve, tell } from "./link.js";
import { closeRound, isRoundOpen, replaceItems, sendRound } from "./mirror.js";

export class Loop {
  /**
   * @param {import("./core.js").Core} core whose session has begun
   * @param {OffscreenCanvas} canvas
   */
  constructor(core, canvas) {
    this.core = core;
    this.context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    /** @type {number | undefined} seconds from this clock to the speaker's, once it has one */
    this.speakerOffset = undefined;
    this.soundEnd = 0; // of what is queued, in samples of the speaker's time
    this.afterTick = () => {};

    serve({
      /** @type {(name: string, ...values: Argument[]) => number} */
      call: (name, ...values) => core.call(name, ...values),
      /** @param {number | undefined} offset */
      speaker: (offset) => (this.speakerOffset = offset),
      input: () => core.takeText(core.call("web_input")),
      stored: replaceItems,
      /** @param {boolean} wasTaken */
      written: (wasTaken) => {
        closeRound();
        if (!wasTaken) core.call("web_write_again");
        this.write();
      },
    });
    requestAnimationFrame((now) => this.onFrame(now));
  }

  /** @param {number} milliseconds */
  onFrame(milliseconds) {
    try {
      // What a tick wrote must be settled before the next builds on it.
      if (!isRoundOpen()) this.tick(milliseconds / 1000);
      requestAnimationFrame((now) => this.onFrame(now));
    } catch (error) {
      tell("crash", error);
    }
  }

  /** @param {number} now in seconds */
  tick(now) {
    const { core } = this;
    if (!core.call("web_advance", now)) return;
    if (core.call("web_is_over")) throw core.failure();

    /** @type {Status} */
    const status = JSON.parse(core.takeText(core.call("web_status")));
    this.draw(status.view);
    this.write();
    this.playSound(performance.now() / 1000);
    this.afterTick();

    const copied = core.call("web_copied");
    if (copied) tell("copied", core.textAt(copied));
    tell("status", status);
  }

  /** A page that is closing cannot wait for its worker, so nothing is held back. */
  write() {
    this.core.call("web_write");
    sendRound();
  }

  /** @param {Status["view"]} view */
  draw({ width, height }) {
    const { core, context } = this;
    const picture = core.call("web_picture");
    if (!picture) return;

    const { canvas } = context;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const rgba = new Uint8ClampedArray(core.memory.buffer, picture, width * height * 4);
    context.putImageData(new ImageData(rgba, width, height), 0, 0);
  }

  /** @param {number} now in seconds */
  playSound(now) {
    const { core } = this;
    const rate = core.call("web_sample_rate");
    const head = Math.round((now + (this.speakerOffset ?? 0)) * rate);
    const start = Math.max(this.soundEnd, head);
    const count = this.speakerOffset === undefined ? 0 : core.call("web_take_sound", start - head);
    const samples = new Int16Array(core.memory.buffer, core.call("web_samples"), count).slice();

    if (count > 0) this.soundEnd = start + count;
    tell("sound", { samples, start, rate, sentAt: now });
  }
}
