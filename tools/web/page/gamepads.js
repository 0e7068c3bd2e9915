// Browsers have no events for a gamepad's buttons, so they are read on every frame.

/** @returns {Gamepad[]} none, in a frame whose site does not allow them */
function listGamepads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}

export class Gamepads {
  /** @param {import("./core.js").Core} core */
  constructor({ c }) {
    this.c = c;
    /** @type {Map<number, string>} by index: what was last reported */
    this.states = new Map();
  }

  /** Reports only changes, since the touch controls share the first pad. */
  poll() {
    const { c, states } = this;
    const pads = listGamepads();
    for (const index of states.keys()) {
      if (pads.some((pad) => pad.index === index)) continue;
      c._web_pad_plug(index, false);
      states.delete(index);
    }
    for (const { index, buttons, axes } of pads) {
      if (!states.has(index)) c._web_pad_plug(index, true);
      const pressed = buttons.map((button) => button.pressed);
      const [x = 0, y = 0] = axes;
      const state = `${pressed} ${x.toFixed(1)} ${y.toFixed(1)}`;
      if (state === states.get(index)) continue;
      states.set(index, state);
      pressed.forEach((down, button) => c._web_pad_button(index, button, down));
      c._web_pad_stick(index, x, y);
    }
  }
}
