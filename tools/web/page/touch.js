// The gamepad on the page. It shows once the player uses a finger, and goes when they use keys.
import { element, placeIn } from "./dom.js";

const TOUCH_PAD = 0;
const CROSS_DEAD_ZONE = 0.07; // of its width
const CROSS_TILT = 6; // in degrees

/**
 * Follows each finger that comes down on `target`, wherever it then goes.
 * @param {Element} target
 * @param {(fingers: PointerEvent[]) => void} report gets the latest event of each that is down
 */
function trackFingers(target, report) {
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"])
    target.addEventListener(type, (anyEvent) => {
      const event = /** @type {PointerEvent} */ (anyEvent);
      if (type === "pointerdown") target.setPointerCapture(event.pointerId);
      else if (!fingers.has(event.pointerId)) return;
      if (type === "pointerdown" || type === "pointermove") fingers.set(event.pointerId, event);
      else fingers.delete(event.pointerId);
      report([...fingers.values()]);
    });
}

/** @param {Exports} c */
function listenToCross(c) {
  const cross = element("cross");
  trackFingers(cross, ([finger]) => {
    const [x, y] = (finger ? placeIn(finger, cross) : [0.5, 0.5]).map((share) => share - 0.5);
    // Only the direction counts, as if a stick were pushed all the way.
    const distance = Math.hypot(x, y);
    const scale = distance < CROSS_DEAD_ZONE ? 0 : 1 / distance;
    c._web_pad_stick(TOUCH_PAD, x * scale, y * scale);
    const tilt = scale ? `rotate3d(${-y}, ${x}, 0, ${CROSS_TILT}deg)` : "";
    /** @type {SVGElement} */ (cross.firstElementChild).style.transform =
      tilt && `perspective(80px) ${tilt}`;
  });
}

/**
 * @param {Exports} c
 * @param {Element} button
 * @param {boolean} down
 */
function press(c, button, down) {
  button.classList.toggle("held", down);
  c._web_pad_button(TOUCH_PAD, Number(button.getAttribute("data-pad")), down);
}

/**
 * A thumb can slide from one of A and B to the other, and holds both while it is between them.
 * @param {Exports} c
 */
function listenToActions(c) {
  const REACH = 0.72; // from a button's middle, as a share of its width
  const actions = element("actions");
  trackFingers(actions, (fingers) => {
    for (const button of actions.children) {
      const places = fingers.map((finger) => placeIn(finger, button));
      press(
        c,
        button,
        places.some(([x, y]) => Math.hypot(x - 0.5, y - 0.5) < REACH),
      );
    }
  });
}

/** @param {import("./core.js").Core} core */
export function listenToTouch({ c }) {
  function show() {
    document.body.classList.add("touching");
    c._web_use_touch();
  }
  if (matchMedia("(pointer: coarse)").matches) show();
  addEventListener("pointerdown", (event) => event.pointerType === "touch" && show(), true);
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented) document.body.classList.remove("touching");
  });
  // Safari zooms on a double tap whatever the style sheet says. Fullscreen needs its click.
  addEventListener(
    "touchend",
    (event) => event.cancelable && event.target !== element("fullscreen") && event.preventDefault(),
    { passive: false },
  );

  listenToCross(c);
  listenToActions(c);
  for (const button of document.querySelectorAll(":not(#actions) > [data-pad]"))
    trackFingers(button, (fingers) => press(c, button, fingers.length > 0));
}
