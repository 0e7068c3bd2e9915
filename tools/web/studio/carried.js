// What the page carries besides its scripts, as tools/web/resources.js has packed it.
import { unzipSync } from "fflate";
import { decompress } from "fzstd";
import { element, fromBase64, streamThrough } from "../host/dom.js";
import { decode, encode, toBase64 } from "./files.js";

const zip = decompress(fromBase64(element("resources").textContent));
const carried = /** @type {Record<string, Bytes>} */ (unzipSync(zip));

export const studioCore = carried["studio.wasm"];

/** @returns {ManualPage[]} */
export function manualPages() {
  return JSON.parse(decode(carried["manual.json"]));
}

/** @returns {Map<string, Files>} */
export function builtinCarts() {
  const carts = new Map();
  for (const [path, content] of Object.entries(carried)) {
    const [, cart, file] = path.match(/^carts\/([^/]+)\/(.+)/) ?? [];
    if (cart) carts.set(cart, (carts.get(cart) ?? new Map()).set(file, content));
  }
  return carts;
}

/** @returns {Promise<Bytes>} the page that export puts a cart into */
export async function playerPage() {
  const packing = new Response(
    streamThrough(carried["player.wasm"], new CompressionStream("gzip")),
  );
  const core = toBase64(new Uint8Array(await packing.arrayBuffer()));
  return encode(decode(carried["player.html"]).replace("{{wasm}}", core));
}
