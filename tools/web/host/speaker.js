// Queues the worker's samples end to end, on a Web Audio context that the first gesture opens.

const GESTURES = ["keydown", "pointerdown", "pointerup", "touchend", "gamepadconnected"];
const CLOCK_SMOOTHING = 32;
const CLOCK_JUMP = 0.1; // in seconds: more than this is a pause, and not jitter

/**
 * @typedef {object} Sound
 * @property {Int16Array} samples
 * @property {number} start in samples of the context's time
 * @property {number} rate
 * @property {number} sentAt in seconds of the worker's time
 */

export class Speaker {
  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.link = link;
    /** @type {AudioContext | undefined} */
    this.context = undefined;
    this.rate = 0;
    this.isWanted = false;
    this.clockOffset = Infinity;

    link.on("sound", (sound) => this.play(sound));
    for (const gesture of GESTURES) addEventListener(gesture, () => this.wake(), true);
  }

  wake() {
    this.isWanted = true;
    if (!this.rate) return;

    // Otherwise an iPhone's ring switch silences the game.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    this.context ??= new AudioContext({ sampleRate: this.rate });
    if (this.context.state !== "running") this.context.resume();
  }

  /**
   * Tells the worker how far its clock is from the first sample that the device has not taken. A
   * context's own clock jumps by whole buffers, which on a phone are longer than a frame, so this
   * follows it smoothly and stays a buffer ahead.
   * @param {AudioContext} context
   * @param {number} workerTime
   */
  reportClock(context, workerTime) {
    const offset = context.currentTime - workerTime;
    const error = offset - this.clockOffset;
    this.clockOffset =
      Math.abs(error) > CLOCK_JUMP ? offset : offset - error + error / CLOCK_SMOOTHING;
    this.link.tell("speaker", this.clockOffset + context.baseLatency);
  }

  /** @param {Sound} sound */
  play({ samples, start, rate, sentAt }) {
    this.rate = rate;
    if (this.isWanted && !this.context) this.wake();
    const { context } = this;
    if (context?.state !== "running") {
      if (samples.length > 0) this.link.tell("speaker", undefined);
      return;
    }

    this.reportClock(context, sentAt);
    // Sound that a busy page has left too late would play over the next frame's.
    if (samples.length === 0 || start / rate < context.currentTime) return;

    const buffer = context.createBuffer(1, samples.length, rate);
    const channel = buffer.getChannelData(0);
    for (let i = 0; i < samples.length; i++) channel[i] = samples[i] / 0x8000;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(start / rate);
  }
}
