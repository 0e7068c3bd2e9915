// The mouse, and a finger or pen on the picture, which acts as one.
import { element, placeIn } from "./dom.js";

const LEFT = 1;
const RIGHT = 2;

/** @param {import("./core.js").Core} core */
export function listenToMouse({ c }) {
  const [stage, canvas, swap] = ["stage", "screen", "swap"].map(element);
  let touchButton = LEFT;
  /** @type {number | undefined} the pointer that is down; a second finger is ignored */
  let holder;

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.type === "pointerdown" && holder === undefined) {
      holder = event.pointerId;
      stage.setPointerCapture(holder);
    }
    const isTouch = event.pointerType === "touch";
    if (event.pointerId !== holder && (isTouch || holder !== undefined)) return;
    const ends = event.type === "pointerup" || event.type === "pointercancel";
    const buttons = ends || holder === undefined ? 0 : isTouch ? touchButton : event.buttons;
    if (event.type !== "pointercancel") c._web_mouse_move(...placeIn(event, canvas));
    c._web_mouse_buttons(Boolean(buttons & LEFT), Boolean(buttons & RIGHT));
    if (ends) holder = undefined;
  }

  stage.addEventListener("pointerdown", follow);
  stage.addEventListener("pointermove", follow);
  stage.addEventListener("pointerup", follow);
  stage.addEventListener("pointercancel", follow);
  swap.addEventListener("pointerdown", () => {
    touchButton = touchButton === LEFT ? RIGHT : LEFT;
    swap.setAttribute("aria-pressed", String(touchButton === RIGHT));
  });
  addEventListener("contextmenu", (event) => event.preventDefault());
  // In a frame, this is what brings the keys to the game.
  addEventListener("pointerdown", () => focus());
}
