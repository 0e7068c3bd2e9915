// Where the buttons are on a gamepad that the browser does not know.
//
// A control is named "b3" for a button, "a6-" or "a6+" for one end of an axis, and "hat0" to "hat3"
// for up, down, left and right on a hat. A layout gives controls their numbers on the W3C's standard
// gamepad, where buttons go by place: 0 is the lowest of the four, whatever is printed on it.

/** @typedef {Record<string, number | undefined>} Layout */

const [SOUTH, EAST, WEST, NORTH, LEFT_SHOULDER, RIGHT_SHOULDER] = [0, 1, 2, 3, 4, 5];
const [BACK, START, UP, DOWN, LEFT, RIGHT] = [8, 9, 12, 13, 14, 15];

const PUSHED = 0.6;
// On Windows and macOS a hat is this axis. It goes round clockwise from up at -1, and rests above 1.
const HAT_AXIS = 9;
const HAT_STEPS = [[0], [0, 3], [3], [3, 1], [1], [1, 2], [2], [2, 0]];

/** Buttons in the order that Linux's drivers give them, by maker. */
const MAKERS = {
  microsoft: [SOUTH, EAST, WEST, NORTH, LEFT_SHOULDER, RIGHT_SHOULDER, BACK, START],
  nintendo: [SOUTH, EAST, NORTH, WEST, -1, LEFT_SHOULDER, RIGHT_SHOULDER, -1, -1, BACK, START],
};
const COMMON = [SOUTH, EAST, WEST, NORTH, LEFT_SHOULDER, RIGHT_SHOULDER, -1, -1, BACK, START];

/** A pad's id has its maker's USB number, or in Safari only a name. */
const SIGNS = {
  microsoft: /\b0?45e\b|x-?box/i,
  nintendo: /\b0?57e\b|pro controller|joy-con/i,
  sony: /\b0?54c\b|dualshock|dualsense/i,
};

/**
 * @param {Gamepad} pad
 * @returns {string} or "" for any other
 */
export function makerOf({ id }) {
  return Object.entries(SIGNS).find(([, sign]) => sign.test(id))?.[0] ?? "";
}

/**
 * @param {Gamepad} pad
 * @returns {Layout}
 */
export function guessLayout(pad) {
  const { axes } = pad;
  /** @type {Layout} */
  const layout = { b12: UP, b13: DOWN, b14: LEFT, b15: RIGHT };
  Object.assign(layout, { hat0: UP, hat1: DOWN, hat2: LEFT, hat3: RIGHT });

  const maker = Object.entries(MAKERS).find(([name]) => name === makerOf(pad));
  (maker?.[1] ?? COMMON).forEach((button, i) => button >= 0 && (layout[`b${i}`] = button));

  // On Linux a hat is the last two axes.
  if (axes.length >= 4 && axes.length <= HAT_AXIS) {
    const [x, y] = [`a${axes.length - 2}`, `a${axes.length - 1}`];
    Object.assign(layout, { [`${x}-`]: LEFT, [`${x}+`]: RIGHT, [`${y}-`]: UP, [`${y}+`]: DOWN });
  }
  return layout;
}

/**
 * @param {Gamepad} pad
 * @param {Set<number>} rested the axes that have been seen at rest, which this adds to. Until then
 *   one may be a trigger, which rests at an end.
 * @returns {string[]}
 */
export function heldControls({ buttons, axes }, rested) {
  const held = buttons.flatMap((button, i) => (button.pressed ? [`b${i}`] : []));

  axes.forEach((value, axis) => {
    if (axis === HAT_AXIS ? value > 1.1 : Math.abs(value) < PUSHED) rested.add(axis);
    else if (axis < 2 || !rested.has(axis)) return;
    else if (axis !== HAT_AXIS) held.push(`a${axis}${value < 0 ? "-" : "+"}`);
    else held.push(...(HAT_STEPS[Math.round((value + 1) * 3.5)] ?? []).map((way) => `hat${way}`));
  });
  return held;
}
