// The mouse, and a finger or pen on the picture, which acts as one.
import { placeIn } from "./dom.js";

export const LEFT = 1;
export const RIGHT = 2;

/**
 * @param {import("./host.js").Host} host
 * @param {HTMLElement} stage holds the canvas. A mouse counts anywhere on it.
 * @param {() => number} touchButton the button that a finger holds
 */
export function listenToMouse(host, stage, touchButton) {
  /** @type {number | undefined} the pointer that is down; a second finger is ignored */
  let holder;

  /** @param {PointerEvent} event */
  function follow(event) {
    const canvas = stage.querySelector("canvas");
    const isTouch = event.pointerType === "touch";
    if (!canvas) return;

    if (event.type === "pointerdown" && holder === undefined) {
      if (isTouch && event.target !== canvas) return; // a thumb that rests on the margin
      holder = event.pointerId;
      stage.setPointerCapture(holder);
    }
    if (event.pointerId !== holder && (isTouch || holder !== undefined)) return;

    const ends = event.type === "pointerup" || event.type === "pointercancel";
    const buttons = ends || holder === undefined ? 0 : isTouch ? touchButton() : event.buttons;
    if (event.type !== "pointercancel") host.call("web_mouse_move", ...placeIn(event, canvas));
    host.call("web_mouse_buttons", Boolean(buttons & LEFT), Boolean(buttons & RIGHT), isTouch);
    if (ends) holder = undefined;
  }

  stage.addEventListener("pointerdown", follow);
  stage.addEventListener("pointermove", follow);
  stage.addEventListener("pointerup", follow);
  stage.addEventListener("pointercancel", follow);
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
}
