// Browsers have no events for a gamepad's buttons, so they are polled.
import { guessLayout, heldControls, makerOf } from "./pad_layouts.js";

const POLL_MILLISECONDS = 4; // well within a frame, so that the worker's next tick has the news
const STANDARD_BUTTONS = 17;
const LAYOUT_FOLDER = "gamepads/";

/** @returns {Gamepad[]} none, in a frame whose site does not allow them */
function listGamepads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}

/** A pad with no standard mapping. The controls menu teaches it what the guess got wrong. */
class UnknownPad {
  /**
   * @param {import("./host.js").Host} host
   * @param {Gamepad} pad
   */
  constructor(host, pad) {
    this.host = host;
    this.item = LAYOUT_FOLDER + pad.id;
    this.layout = { ...guessLayout(pad), ...this.taught() };
    /** @type {Set<number>} */
    this.rested = new Set();
    /** @type {string[]} */
    this.held = [];
    /** @type {string | undefined} the control that was just taught, until it is let go */
    this.muted = undefined;
  }

  /** @returns {import("./pad_layouts.js").Layout} */
  taught() {
    const lines = this.host.store.read(this.item)?.split("\n") ?? [];
    const pairs = lines.map((line) => line.split(" "));
    return Object.fromEntries(pairs.map(([control, button]) => [control, Number(button)]));
  }

  /**
   * @param {string} control
   * @param {number} button
   */
  teach(control, button) {
    this.layout[control] = button;
    this.muted = control;

    const pairs = Object.entries({ ...this.taught(), [control]: button });
    this.host.store.write(this.item, pairs.map((pair) => pair.join(" ")).join("\n"));
    this.host.call("web_pad_taught");
  }

  /**
   * @param {Gamepad} pad
   * @returns {boolean[]} for each standard button
   */
  read(pad) {
    const held = heldControls(pad, this.rested);
    const fresh = held.find((control) => !this.held.includes(control));
    const wanted = this.host.status?.wantedPadButton ?? -1;
    this.held = held;
    if (fresh && wanted >= 0) this.teach(fresh, wanted);
    if (this.muted && !held.includes(this.muted)) this.muted = undefined;

    const buttons = held.map((control) => control !== this.muted && this.layout[control]);
    return Array.from({ length: STANDARD_BUTTONS }, (_, button) => buttons.includes(button));
  }
}

export class Gamepads {
  /** @param {import("./host.js").Host} host */
  constructor(host) {
    this.host = host;
    /** @type {Map<number, { reported: string, unknown?: UnknownPad }>} by index */
    this.pads = new Map();
    this.timer = 0;
    host.on("status", () => this.poll());
  }

  /** Reports only changes, since the touch controls share the first pad. */
  poll() {
    const { host, pads } = this;
    const present = listGamepads();
    for (const index of pads.keys()) {
      if (host.status && present.some((pad) => pad.index === index)) continue;
      host.call("web_pad_unplug", index);
      pads.delete(index);
    }
    if (!host.status) return;

    for (const pad of present) this.report(pad);
    clearTimeout(this.timer);
    if (pads.size > 0) this.timer = window.setTimeout(() => this.poll(), POLL_MILLISECONDS);
  }

  /** @param {Gamepad} pad */
  report(pad) {
    const { host, pads } = this;
    let known = pads.get(pad.index);
    if (!known) {
      const unknown = pad.mapping === "" ? new UnknownPad(host, pad) : undefined;
      pads.set(pad.index, (known = { reported: "", unknown }));
      host.call("web_pad_plug", pad.index, makerOf(pad));
    }

    const pressed = known.unknown?.read(pad) ?? pad.buttons.map((button) => button.pressed);
    const [x = 0, y = 0] = pad.axes;
    const state = `${pressed} ${x.toFixed(1)} ${y.toFixed(1)}`;
    if (state === known.reported) return;

    known.reported = state;
    pressed.forEach((down, button) => host.call("web_pad_button", pad.index, button, down));
    host.call("web_pad_stick", pad.index, x, y);
  }
}
