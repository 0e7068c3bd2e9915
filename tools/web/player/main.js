// An exported game: starts the page's cart in a worker, and gives it the page's devices.
import { element, unpack } from "../host/dom.js";
import { Host } from "../host/host.js";
import { listenToKeyboard, listenToTyping } from "../host/keyboard.js";
import { prepareWorkers } from "../host/link.js";
import { listenToMouse } from "../host/mouse.js";
import { Display } from "./display.js";
import { Help } from "./help.js";
import { Touch } from "./touch.js";

/**
 * For when the console itself cannot go on. A cart's errors are drawn by the console.
 * @param {string} summary
 * @param {unknown} error
 */
function showTrouble(summary, error) {
  const trouble = element("trouble");
  trouble.textContent = `${summary}\n\n${error}`;
  trouble.hidden = false;
  console.error(error);
}

/**
 * `dusk8` in the browser's console, for checking a page. docs/web.md describes it.
 * @param {Host} host
 */
function exposeChecks(host) {
  const checks = {
    frame: () => host.status?.frame,
    input: () => host.ask("input"),
    /** @param {string | Promise<string>} input */
    hash: async (input, { cart = "", workLimit = 0 } = {}) =>
      host.ask("hash", await input, cart, workLimit),
  };
  Object.assign(window, { dusk8: checks });
}

/**
 * @param {Host} host
 * @param {Display} display
 * @param {Help} help
 */
function listenToPlayer(host, display, help) {
  const touch = new Touch(host);
  listenToMouse(host, display.stage, () => touch.mouseButton);

  listenToKeyboard(host, window, (event) => {
    const isAltFree = !host.status?.usedKeys.includes("Left Alt");
    const isFullscreenKey = event.altKey && event.key === "Enter" && isAltFree;
    if (isFullscreenKey && !event.repeat) display.toggleFullscreen();
    return isFullscreenKey || help.takesKey(event);
  });
  // A phone's own keyboard gives its keys no code.
  addEventListener("keydown", (event) => event.defaultPrevented && event.code && touch.hide());

  // With the focus, the field would bring up a phone's keyboard, so there it waits to be asked.
  const field = /** @type {HTMLTextAreaElement} */ (element("keys"));
  listenToTyping(host, field);
  element("open-keyboard").addEventListener("click", () => field.focus());
  host.on("status", ({ hasKeyboard }) => {
    const isFree = document.activeElement === document.body && document.hasFocus();
    if (hasKeyboard && isFree && !touch.isShown()) field.focus({ preventScroll: true });
  });
}

async function main() {
  const host = new Host("dusk8/");
  host.on("log", (lines) => console.log("%s", lines));
  host.on("complaint", (line) => console.error("%s", line));
  host.on("crash", (error) =>
    showTrouble("The console has stopped. Reload the page to play again.", error),
  );

  prepareWorkers(await unpack("wasm", "gzip"));
  const cart = new Uint8Array(await unpack("cart", "deflate"));
  const display = new Display(host);
  listenToPlayer(host, display, new Help(host, cart));

  // Saves go by the author and the title, since a site may give each upload a new address.
  const author = document.querySelector("meta[name=author]")?.getAttribute("content");
  const location = `${author}/${document.title}`;
  await host.start(display.canvas, cart, location, Boolean(document.fullscreenEnabled));
  await host.running;
  exposeChecks(host);
}

main().catch((error) =>
  showTrouble("This game could not start. It needs a browser from 2023 or later.", error),
);
