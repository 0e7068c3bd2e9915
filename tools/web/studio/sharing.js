// A cart in a link: "#cart=" and then its text, with zlib's compression, in base64 for URLs.
import { fromBase64, streamThrough } from "../host/dom.js";
import { toBase64 } from "./files.js";

const PREFIX = "#cart=";
const CART_SIZE_LIMIT = 8 << 20;
// Inflating makes up to a thousand times as much, so the limit is looked at between small pieces.
const PIECE_SIZE = 1024;

/**
 * @param {Bytes} cart
 * @returns {Promise<string>}
 */
export async function linkTo(cart) {
  const packing = new Response(streamThrough(cart, new CompressionStream("deflate")));
  const letters = toBase64(new Uint8Array(await packing.arrayBuffer()));
  const safe = letters.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
  return location.href.split("#")[0] + PREFIX + safe;
}

/** @param {string} hash */
export const isShared = (hash) => hash.startsWith(PREFIX);

/**
 * @param {Bytes} packed
 * @returns {Promise<Bytes | undefined>} nothing if it is larger than a cart may be
 */
async function inflate(packed) {
  let at = 0;
  const source = new ReadableStream({
    pull: (queue) =>
      at < packed.length ? queue.enqueue(packed.subarray(at, (at += PIECE_SIZE))) : queue.close(),
  });
  const reader = source.pipeThrough(new DecompressionStream("deflate")).getReader();

  const pieces = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    pieces.push(next.value);
    size += next.value.length;
    if (size > CART_SIZE_LIMIT) return void reader.cancel();
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

/**
 * @param {string} hash
 * @returns {Promise<Bytes>} the cart's text
 */
export async function cartIn(hash) {
  let cart;
  try {
    cart = await inflate(
      fromBase64(hash.slice(PREFIX.length).replace(/-/g, "+").replace(/_/g, "/")),
    );
  } catch {
    throw new Error("This link is cut off or damaged. Ask for it again, or for the .cart file.");
  }

  if (!cart) throw new Error("This link's cart is too large: the limit is 8 MiB.");
  return cart;
}
