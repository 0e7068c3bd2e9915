// The mouse and its wheel, and a finger or pen on the picture, which acts as a mouse.
import { placeIn } from "./dom.js";
import { modifiersOf } from "./keyboard.js";

// As in runtime/player/tool.h.
export const [LEFT, MIDDLE, RIGHT] = [1, 2, 4];

/** How far a notch of a wheel scrolls, in pixels, lines and pages. */
const NOTCH = [100, 3, 1];

/** @param {MouseEvent} event */
function buttonsOf({ buttons }) {
  return (buttons & 1 ? LEFT : 0) | (buttons & 2 ? RIGHT : 0) | (buttons & 4 ? MIDDLE : 0);
}

/**
 * @param {import("./host.js").Host} host
 * @param {HTMLElement} stage holds the canvas. A mouse counts anywhere on it.
 * @param {() => number} touchButton the button that a finger holds
 */
export function listenToMouse(host, stage, touchButton = () => LEFT) {
  /** @type {number | undefined} the pointer that is down; a second finger is ignored */
  let holder;
  let place = [0, 0];
  let buttons = 0;
  let turn = 0; // the part of a notch that a touchpad has scrolled

  const canvas = () => /** @type {Element} */ (stage.querySelector("canvas"));

  /** @param {PointerEvent} event */
  function follow(event) {
    const isTouch = event.pointerType === "touch";
    if (event.type === "pointerdown" && holder === undefined) {
      if (isTouch && event.target !== canvas()) return; // a thumb that rests on the margin
      holder = event.pointerId;
      stage.setPointerCapture(holder);
    }
    if (event.pointerId !== holder && (isTouch || holder !== undefined)) return;

    if (event.type === "pointerup" || event.type === "pointercancel") holder = undefined;
    if (event.type !== "pointercancel") place = placeIn(event, canvas());
    buttons = holder === undefined ? 0 : isTouch ? touchButton() : buttonsOf(event);
    host.call("web_pointer", ...place, buttons, 0, modifiersOf(event), isTouch);
  }

  /** @param {WheelEvent} event */
  function scroll(event) {
    // Until a framed game is clicked, the wheel is for the site around it.
    if (window !== top && !document.hasFocus()) return;
    if (host.status?.hasTool || !event.ctrlKey) event.preventDefault();

    const unit = NOTCH[event.deltaMode];
    const share = (event.deltaY || (event.shiftKey ? event.deltaX : 0)) / unit;
    turn += Math.abs(share) >= 0.5 ? Math.round(share) || -1 : share;
    const notches = Math.trunc(turn);
    turn -= notches;

    place = placeIn(event, canvas());
    if (notches) host.call("web_pointer", ...place, buttons, notches, modifiersOf(event), false);
  }

  stage.addEventListener("pointerdown", follow);
  stage.addEventListener("pointermove", follow);
  stage.addEventListener("pointerup", follow);
  stage.addEventListener("pointercancel", follow);
  stage.addEventListener("wheel", scroll, { passive: false });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
}
