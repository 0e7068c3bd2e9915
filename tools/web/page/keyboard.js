// Gives keys to the core, under the names that its keymap uses, which are SDL's.

/** @type {Record<string, string | undefined>} */
const PLACE_NAMES = {
  Enter: "Return",
  NumpadEnter: "Keypad Enter",
  ControlLeft: "Left Ctrl",
  ControlRight: "Right Ctrl",
  ShiftLeft: "Left Shift",
  ShiftRight: "Right Shift",
};

/**
 * @param {string} code such as "KeyZ" or "ArrowLeft"
 * @returns {string} what a US layout calls the key
 */
function placeName(code) {
  return PLACE_NAMES[code] ?? code.replace(/^(Key|Digit|Arrow)/, "").replace("Numpad", "Keypad ");
}

/**
 * @param {KeyboardEvent} event
 * @returns {string} what the player's layout calls the key
 */
function labelName({ key, code }) {
  const isCharacter = key.length === 1 && key !== " " && !code.startsWith("Numpad");
  return isCharacter ? key.toUpperCase() : placeName(code);
}

/** @param {import("./core.js").Core} core */
export function listenToKeyboard(core) {
  /** @type {Map<string, { number: number, isUsed: boolean }>} */
  const seen = new Map();

  addEventListener("keydown", (event) => {
    // Shortcuts stay the browser's.
    if (event.metaKey || (event.ctrlKey && event.key !== "Control")) return;
    const key = seen.get(event.code) ?? { number: seen.size + 1, isUsed: false };
    seen.set(event.code, key);
    if (!event.repeat)
      key.isUsed = core.lend([labelName(event), placeName(event.code)], (label, place) =>
        Boolean(core.c._web_key_down(key.number, label, place, event.altKey)),
      );
    if (key.isUsed) event.preventDefault();
  });

  addEventListener("keyup", (event) => {
    const key = seen.get(event.code);
    if (key) core.c._web_key_up(key.number);
    // macOS sends no keyup for a key that is let go under Command.
    if (event.key === "Meta") core.c._web_release_keys();
  });

  addEventListener("blur", () => core.c._web_release_keys());
}
