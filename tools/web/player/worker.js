// The worker of an exported game.
import { loadCore } from "../worker/core.js";
import { serve } from "../worker/link.js";
import { Loop } from "../worker/loop.js";
import { replaceItems } from "../worker/mirror.js";

/** @type {import("../worker/core.js").Core} */
let core;

serve({
  /** @param {WebAssembly.Module} module */
  async load(module) {
    core = await loadCore(module);
  },

  /**
   * @param {OffscreenCanvas} canvas
   * @param {Starting} starting
   * @param {Uint8Array} cart
   * @param {string} location
   * @param {boolean} hasFullscreen
   */
  start(canvas, { items, seed }, cart, location, hasFullscreen) {
    replaceItems(items);
    if (!core.call("player_start", cart, cart.length, location, seed, hasFullscreen))
      throw core.failure();
    new Loop(core, canvas);
  },

  /**
   * @param {string} input
   * @param {string} cart
   * @param {number} workLimit
   */
  hash(input, cart, workLimit) {
    core.complaints.length = 0;
    const digits = core.takeText(core.call("player_hash", input, cart, workLimit));
    if (!digits) throw core.failure();
    return digits;
  },
});
