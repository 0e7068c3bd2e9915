// Gives keys to the core, under the names that its keymap uses, which are SDL's.

/** @type {Record<string, string | undefined>} */
const PLACE_NAMES = {
  Enter: "Return",
  NumpadEnter: "Keypad Enter",
  ControlLeft: "Left Ctrl",
  ControlRight: "Right Ctrl",
  ShiftLeft: "Left Shift",
  ShiftRight: "Right Shift",
  AltLeft: "Left Alt",
  AltRight: "Right Alt",
};

/**
 * @param {string} code such as "KeyZ" or "ArrowLeft"
 * @returns {string} what a US layout calls the key
 */
function placeName(code) {
  return PLACE_NAMES[code] ?? code.replace(/^(Key|Digit|Arrow)/, "").replace("Numpad", "Keypad ");
}

/**
 * A layout may put arrows, Enter and the like on other keys' places, as Neo does.
 * @param {KeyboardEvent} event
 * @returns {string} what the player's layout calls the key
 */
function labelName({ key, code }) {
  if (code.startsWith("Numpad") || key === " ") return placeName(code);
  if (key.length === 1) return key.toUpperCase();
  return placeName(/^(Arrow.*|Enter|Escape|Backspace)$/.test(key) ? key : code);
}

/**
 * The page must say at once whether it takes a key from the browser, so it goes by the last tick.
 * @param {Status} status
 * @param {string[]} names
 */
function hasUse(status, ...names) {
  return names.some((name) =>
    status.usedKeys.some((used) => used && used.toLowerCase() === name.toLowerCase()),
  );
}

/**
 * Shortcuts stay the browser's, unless the player has made a button of their modifier.
 * @param {Status} status
 * @param {KeyboardEvent} event
 */
function isShortcut(status, { key, metaKey, ctrlKey, altKey }) {
  return (
    metaKey ||
    (ctrlKey && key !== "Control" && !hasUse(status, "Left Ctrl", "Right Ctrl")) ||
    (altKey && key !== "Alt" && !hasUse(status, "Left Alt", "Right Alt"))
  );
}

/**
 * @param {import("./host.js").Host} host
 * @param {HTMLElement | Window} target has the keys while it has the focus
 * @param {(event: KeyboardEvent) => boolean} isPages true for a key that the page has dealt with
 */
export function listenToKeyboard(host, target, isPages) {
  /** @type {Map<string, number>} */
  const numbers = new Map();

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { status } = host;
    if (!status || isPages(event)) return;
    if (status.isCatching && event.key === "Meta") host.notify("the system keeps that key");
    if (isShortcut(status, event)) return;

    const number = numbers.get(event.code) ?? numbers.size + 1;
    numbers.set(event.code, number);
    const [label, place] = [labelName(event), placeName(event.code)];
    if (!event.repeat) host.call("web_key_down", number, label, place);
    if (status.isCatching || hasUse(status, label, place)) event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  function release(event) {
    const number = numbers.get(event.code);
    if (number) host.call("web_key_up", number);
    // macOS sends no keyup for a key that is let go under Command.
    if (event.key === "Meta") host.call("web_release_keys");
    // Letting go of Alt opens the browser's menu.
    if (host.status && hasUse(host.status, placeName(event.code))) event.preventDefault();
  }

  target.addEventListener("keydown", (event) => press(/** @type {KeyboardEvent} */ (event)));
  target.addEventListener("keyup", (event) => release(/** @type {KeyboardEvent} */ (event)));
  target.addEventListener("blur", () => host.call("web_release_keys"));
}
