// Names and contents of a cart's files.

/** Files that were deleted, replaced or changed twice at once go here. Carts ignore the folder. */
const KEPT = /^\.kept\/\d+\//;

/** @param {string} text */
export const encode = (text) => new TextEncoder().encode(text);

/** @param {Uint8Array} bytes */
export const decode = (bytes) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);

/**
 * @param {Uint8Array} bytes
 * @returns {string | undefined} nothing if editing them as text would damage them
 */
export function textOf(bytes) {
  const text = decode(bytes);
  return !text.includes("\0") && areSame(encode(text), bytes) ? text : undefined;
}

/**
 * @param {Uint8Array | null | undefined} a
 * @param {Uint8Array | null | undefined} b
 * @returns {boolean}
 */
export function areSame(a, b) {
  if (!a || !b) return !a && !b;
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

/** @param {string} name */
export const isKept = (name) => KEPT.test(name);

/** @param {string} name */
export const originalName = (name) => name.replace(KEPT, "");

/**
 * @param {string} name
 * @param {Iterable<string>} taken
 * @returns {string} a free name to keep that file under
 */
export function keptName(name, taken) {
  const names = new Set(taken);
  let number = 1;
  while (names.has(`.kept/${number}/${originalName(name)}`)) number++;
  return `.kept/${number}/${originalName(name)}`;
}

/**
 * @param {string} name
 * @returns {boolean} whether it is a path inside a cart, with no hidden part
 */
export function isUsableName(name) {
  return name.split("/").every((part) => /^[^.\\\p{Cc}][^\\\p{Cc}]*$/u.test(part));
}

/**
 * @param {Files} files
 * @returns {Files} without those that are only kept
 */
export function currentFiles(files) {
  return new Map([...files].filter(([name]) => !isKept(name)));
}

/**
 * @param {Files} files
 * @returns {string | undefined}
 */
export function titleOf(files) {
  const [header] = decode(files.get("main.lua") ?? new Uint8Array()).split(/^[^-\s\ufeff]/m, 1);
  return header.match(/^\ufeff?--[ \t]*title:[ \t]*(\S.*?)\s*$/im)?.[1];
}

/**
 * @param {Uint8Array} bytes
 * @returns {string}
 */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
