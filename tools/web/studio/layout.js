// The page's panes: the drawer under the code, and the bars that resize them.
import { element } from "../host/dom.js";
import { onClick } from "./ui.js";

const KEY_STEP = 5; // these are percentages
const [LEAST, MOST] = [0, 80];
const DRAWERS = ["tests", "manual"];

/**
 * @param {string} id of the bar, and the name of the style's variable that it sets
 * @param {(event: PointerEvent, box: DOMRect) => number} shareAt
 * @param {[string, string]} keys for less and for more
 */
function makeResizer(id, shareAt, keys) {
  const bar = element(id);
  const parent = /** @type {HTMLElement} */ (bar.parentElement);

  /** @param {number} percent */
  function resize(percent) {
    const held = Math.min(Math.max(percent, LEAST), MOST);
    bar.ariaValueNow = String(held);
    parent.style.setProperty(`--${id}`, `${held}%`);
  }

  bar.addEventListener("pointerdown", (event) => bar.setPointerCapture(event.pointerId));
  bar.addEventListener("pointermove", (event) => {
    if (bar.hasPointerCapture(event.pointerId))
      resize(100 * shareAt(event, parent.getBoundingClientRect()));
  });
  bar.addEventListener("keydown", ({ key }) => {
    if (keys.includes(key))
      resize(Number(bar.ariaValueNow) + (key === keys[0] ? -KEY_STEP : KEY_STEP));
  });
}

/** @param {string | undefined} name nothing closes the drawer */
export function showDrawer(name) {
  element("drawer").hidden = element("drawer-bar").hidden = !name;
  for (const other of DRAWERS) {
    element(other).hidden = other !== name;
    element(`open-${other}`).ariaExpanded = String(other === name);
  }
}

/** @param {Record<string, () => void>} afterOpening for each drawer */
export function arrangePanes(afterOpening) {
  makeResizer("code-bar", (at, box) => (at.x - box.left) / box.width, ["ArrowLeft", "ArrowRight"]);
  makeResizer("drawer-bar", (at, box) => (box.bottom - at.y) / box.height, [
    "ArrowDown",
    "ArrowUp",
  ]);

  for (const name of DRAWERS)
    onClick(`open-${name}`, () => {
      const opens = element(name).hidden;
      showDrawer(opens ? name : undefined);
      if (opens) afterOpening[name]();
    });
}
