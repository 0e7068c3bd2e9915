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
  NumpadAdd: "Keypad +",
  NumpadSubtract: "Keypad -",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Backquote: "`",
  Comma: ",",
  Period: ".",
  Slash: "/",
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
 * @param {KeyboardEvent | MouseEvent} event
 * @returns {number} as in runtime/player/tool.h
 */
export function modifiersOf(event) {
  const isTyping = event.getModifierState("AltGraph");
  const [ctrl, alt] = [event.ctrlKey || event.metaKey, event.altKey].map((on) => on && !isTyping);
  return (event.shiftKey ? 1 : 0) | (ctrl ? 2 : 0) | (alt ? 4 : 0);
}

/**
 * Whatever wants the whole keyboard, these keep their meanings. Pasting comes as an event.
 * @param {KeyboardEvent} event
 */
function isBrowsersOwn({ key, ctrlKey, metaKey, shiftKey }) {
  const essentials = shiftKey ? /^[IJCR+]$/i : /^[v0=+-]$/i;
  return key === "F12" || ((ctrlKey || metaKey) && essentials.test(key));
}

/**
 * @param {import("./host.js").Host} host
 * @param {HTMLElement | Window} target has the keys while it has the focus
 * @param {(event: KeyboardEvent) => boolean} isPages true for a key that the page has dealt with
 */
export function listenToKeyboard(host, target, isPages = () => false) {
  /** @type {Map<string, number>} */
  const numbers = new Map();

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} isDown
   */
  function report(event, isDown) {
    const number = numbers.get(event.code) ?? numbers.size + 1;
    numbers.set(event.code, number);
    const names = [labelName(event), placeName(event.code)];
    host.call("web_key", number, ...names, modifiersOf(event), isDown, event.repeat);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { status } = host;
    if (!status || event.isComposing || isPages(event)) return;
    if (status.isCatching && event.key === "Meta") host.notify("the system keeps that key");

    const takesAll = status.hasTool || status.hasKeyboard;
    const isCommand = event.metaKey || (modifiersOf(event) & 2) !== 0;
    if (takesAll ? isBrowsersOwn(event) : isShortcut(status, event)) return;
    if (event.metaKey && !status.hasTool) return;
    report(event, true);

    // What is not one character, such as a dead key, is left for listenToTyping.
    const isCharacter = [...event.key].length === 1;
    if (takesAll && isCharacter && !isCommand) host.call("web_text", event.key);

    const isLeft = /^(Dead|Process|Unidentified)$/.test(event.key);
    const isPlain = !isCommand && !/^F\d/.test(event.key);
    const isTaken = takesAll && !isLeft && (status.hasTool || isPlain);
    if (isTaken || status.isCatching || hasUse(status, labelName(event), placeName(event.code)))
      event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  function release(event) {
    if (numbers.has(event.code)) report(event, false);
    // macOS sends no keyup for a key that is let go under Command.
    if (event.key === "Meta") host.call("web_release_keys");
    // Letting go of Alt opens the browser's menu.
    const { status } = host;
    if (status && (status.hasTool || hasUse(status, placeName(event.code)))) event.preventDefault();
  }

  target.addEventListener("keydown", (event) => press(/** @type {KeyboardEvent} */ (event)));
  target.addEventListener("keyup", (event) => release(/** @type {KeyboardEvent} */ (event)));
  target.addEventListener("blur", () => host.call("web_release_keys"));
}

/**
 * Accents, input methods and a phone's keyboard give their text only to a field.
 * @param {import("./host.js").Host} host
 * @param {HTMLTextAreaElement} field out of sight
 */
export function listenToTyping(host, field) {
  // A phone's keyboard has no Backspace key to report, and only deletes what is there.
  const FILLER = " ";

  function reset() {
    field.value = FILLER;
  }

  /** @param {string} name */
  function tap(name) {
    for (const isDown of [true, false]) host.call("web_key", 0, name, name, 0, isDown, false);
  }

  function take() {
    const text = field.value.slice(FILLER.length);
    if (!field.value) tap("Backspace");
    else if (text === "\n") tap("Return");
    else if (text) host.call("web_text", text);
    reset();
  }

  reset();
  field.addEventListener("focus", () => field.setSelectionRange(FILLER.length, FILLER.length));
  field.addEventListener("compositionend", take);
  field.addEventListener(
    "input",
    (event) => /** @type {InputEvent} */ (event).isComposing || take(),
  );
  field.addEventListener("paste", (event) => {
    event.preventDefault();
    host.call("web_paste", event.clipboardData?.getData("text") ?? "");
  });
}
