// The gamepad on the page. It shows once the player uses a finger, and goes when they use keys.
import { element, placeIn } from "../host/dom.js";
import { LEFT, RIGHT } from "../host/mouse.js";

/** @typedef {import("../host/host.js").Host} Host */

const TOUCH_PAD = 0;
const CROSS_DEAD_ZONE = 0.07; // of its width
const CROSS_ARM = 1 / 6; // half an arm's width
const CROSS_DIAGONAL = 0.45; // the least slope that is one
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

/**
 * A finger on an arm means that direction alone, however near the middle it is.
 * @param {number} along from the middle of the cross
 * @param {number} across
 * @returns {number} -1, 0 or 1
 */
function directionOf(along, across) {
  const [reach, otherReach] = [Math.abs(along), Math.abs(across)];
  const least =
    reach >= otherReach ? CROSS_DEAD_ZONE : Math.max(CROSS_ARM, otherReach * CROSS_DIAGONAL);
  return reach > least ? Math.sign(along) : 0;
}

/** @param {Host} host */
function listenToCross(host) {
  const cross = element("cross");
  trackFingers(cross, ([finger]) => {
    const [x, y] = (finger ? placeIn(finger, cross) : [0.5, 0.5]).map((share) => share - 0.5);
    const [right, down] = [directionOf(x, y), directionOf(y, x)];
    host.call("web_pad_stick", TOUCH_PAD, right, down);

    const tilt = `perspective(80px) rotate3d(${-down}, ${right}, 0, ${CROSS_TILT}deg)`;
    /** @type {SVGElement} */ (cross.firstElementChild).style.transform = right || down ? tilt : "";
  });
}

/**
 * @param {Host} host
 * @param {Element} button
 * @param {boolean} down
 */
function press(host, button, down) {
  button.classList.toggle("held", down);
  // Under a mouse, a button stands for its key, so that prompts go on naming keys.
  const action = button.getAttribute("data-action");
  if (action && !document.body.classList.contains("touching"))
    host.call("web_action", action, down);
  else host.call("web_pad_button", TOUCH_PAD, Number(button.getAttribute("data-pad")), down);
}

/**
 * A thumb can slide from one of A and B to the other, and holds both while it is between them.
 * @param {Host} host
 */
function listenToActions(host) {
  const REACH = 0.72; // from a button's middle, as a share of its width
  const actions = element("actions");
  trackFingers(actions, (fingers) => {
    for (const button of actions.children) {
      const places = fingers.map((finger) => placeIn(finger, button));
      const isReached = places.some(([x, y]) => Math.hypot(x - 0.5, y - 0.5) < REACH);
      press(host, button, isReached);
    }
  });
}

export class Touch {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.mouseButton = LEFT;

    if (matchMedia("(pointer: coarse)").matches) this.show();
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && this.show(), true);
    // Safari zooms on a double tap whatever the style sheet says. Some buttons need their click.
    addEventListener(
      "touchend",
      (event) => {
        const needsClick = /** @type {Element} */ (event.target).closest(".clicked, dialog");
        if (event.cancelable && !needsClick) event.preventDefault();
      },
      { passive: false },
    );
    addEventListener("contextmenu", (event) => event.preventDefault());

    listenToCross(host);
    listenToActions(host);
    for (const button of document.querySelectorAll(".pill, [data-action]"))
      trackFingers(button, (fingers) => press(host, button, fingers.length > 0));
    element("swap").addEventListener("pointerdown", () => this.swap());
  }

  async show() {
    document.body.classList.add("touching");
    await this.host.running;
    this.host.call("web_use_touch");
  }

  isShown() {
    return document.body.classList.contains("touching");
  }

  hide() {
    document.body.classList.remove("touching");
  }

  swap() {
    const isRight = this.mouseButton === LEFT;
    this.mouseButton = isRight ? RIGHT : LEFT;
    element("swap").setAttribute("aria-pressed", String(isRight));
    this.host.notify(`a touch is now a ${isRight ? "right" : "left"} click`);
  }
}
