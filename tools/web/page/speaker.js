// Queues the core's samples end to end, on a Web Audio context that the first gesture opens.

const GESTURES = ["keydown", "pointerdown", "pointerup", "touchend", "gamepadconnected"];
const CLOCK_SMOOTHING = 32;
const CLOCK_JUMP = 0.1; // in seconds: more than this is a pause, and not jitter

export class Speaker {
  /** @param {import("./core.js").Core} core */
  constructor(core) {
    this.core = core;
    /** @type {AudioContext | undefined} */
    this.context = undefined;
    this.clockOffset = Infinity;
    this.end = 0; // of what is queued, in samples of the context's time
    for (const gesture of GESTURES) addEventListener(gesture, () => this.wake(), true);
  }

  wake() {
    this.context ??= new AudioContext({ sampleRate: this.core.c._web_sample_rate() });
    if (this.context.state !== "running") this.context.resume();
  }

  /**
   * The first sample that the device has not taken. A context's own clock jumps by whole buffers,
   * which on a phone are longer than a frame, so this follows it smoothly and stays a buffer ahead.
   * @param {AudioContext} context
   * @param {number} now in seconds
   * @returns {number}
   */
  head(context, now) {
    const offset = context.currentTime - now;
    const error = offset - this.clockOffset;
    this.clockOffset =
      Math.abs(error) > CLOCK_JUMP ? offset : offset - error + error / CLOCK_SMOOTHING;
    return Math.round((now + this.clockOffset + context.baseLatency) * context.sampleRate);
  }

  /** @param {number} now in seconds */
  play(now) {
    const { context, core } = this;
    if (context?.state !== "running") return;
    const head = this.head(context, now);
    this.end = Math.max(this.end, head);
    const count = core.c._web_take_sound(this.end - head);
    if (count === 0) return;
    const samples = new Int16Array(core.memory.buffer, core.c._web_samples(), count);
    const buffer = context.createBuffer(1, count, context.sampleRate);
    const channel = buffer.getChannelData(0);
    for (let i = 0; i < count; i++) channel[i] = samples[i] / 0x8000;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.end / context.sampleRate);
    this.end += count;
  }
}
