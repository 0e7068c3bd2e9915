// Starts the core on the page's cart, and runs the loop that runtime/player/session.h describes.
import { loadCore } from "./core.js";
import { Display } from "./display.js";
import { element } from "./dom.js";
import { Gamepads } from "./gamepads.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToMouse } from "./mouse.js";
import { Speaker } from "./speaker.js";
import { listenToTouch } from "./touch.js";

/**
 * @param {string} id of an element that holds base64
 * @param {CompressionFormat} format
 * @returns {Promise<ArrayBuffer>}
 */
function unpack(id, format) {
  const bytes = Uint8Array.from(atob(element(id).textContent), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format));
  return new Response(stream).arrayBuffer();
}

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
 * Saves go by the author and the title, since a site may give each upload a new address.
 * @param {import("./core.js").Core} core
 * @param {Uint8Array} cart
 */
function start(core, cart) {
  const author = document.querySelector("meta[name=author]")?.getAttribute("content");
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const started = core.lend([cart, `${author}/${document.title}`], (text, location) =>
    core.c._web_start(text, cart.length, location, seed),
  );
  if (!started) throw core.failure();
}

/** @param {import("./core.js").Core} core */
function play(core) {
  const display = new Display(core);
  const speaker = new Speaker(core);
  const gamepads = new Gamepads(core);
  listenToKeyboard(core);
  listenToMouse(core);
  listenToTouch(core);
  addEventListener("pagehide", () => core.c._web_suspend());
  document.addEventListener("visibilitychange", () => document.hidden && core.c._web_suspend());

  /** @param {number} milliseconds */
  function tick(milliseconds) {
    try {
      gamepads.poll();
      const picture = core.c._web_advance(milliseconds / 1000);
      if (core.c._web_is_over()) throw core.failure();
      if (picture) {
        speaker.play(performance.now() / 1000);
        display.show(picture);
      }
      requestAnimationFrame(tick);
    } catch (error) {
      showTrouble("The console has stopped. Reload the page to play again.", error);
    }
  }
  requestAnimationFrame(tick);
}

/**
 * `dusk8` in the browser's console, for checking a page. docs/web.md describes it.
 * @param {import("./core.js").Core} core
 */
function exposeChecks(core) {
  const checks = {
    frame: () => core.c._web_frame(),
    input() {
      const pointer = core.c._web_input();
      const text = pointer ? core.textAt(pointer) : "";
      core.c._free(pointer);
      return text;
    },
    /** @param {string} input */
    hash(input, { cart = "", workLimit = 0 } = {}) {
      core.complaints.length = 0;
      const digits = core.lend([input, cart], (inputText, cartText) =>
        core.c._web_hash(inputText, cartText, workLimit),
      );
      if (!digits) throw core.failure();
      return core.textAt(digits);
    },
  };
  Object.assign(window, { dusk8: checks });
}

async function main() {
  const [wasm, cart] = await Promise.all([unpack("wasm", "gzip"), unpack("cart", "deflate")]);
  const core = await loadCore(wasm);
  start(core, new Uint8Array(cart));
  play(core);
  exposeChecks(core);
}

main().catch((error) =>
  showTrouble("This game could not start. It needs a browser from 2023 or later.", error),
);
