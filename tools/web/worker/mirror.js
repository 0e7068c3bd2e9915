// A copy of what the page stores, since a worker cannot reach localStorage and C cannot wait.
//
// Writes go to the page in rounds, one at a time. Each names the text that it replaces, so that the
// page can turn the round down if another tab got there first: see host/storage.js.
import { tell } from "./link.js";

/** @type {Map<string, string>} */
let items = new Map();
/** @type {Write[]} */
let round = [];
let isWaiting = false;

/** @param {string} name */
export function readItem(name) {
  return items.get(name) ?? null;
}

/**
 * @param {string} name
 * @param {string | null} text null removes the item
 */
export function writeItem(name, text) {
  const before = round.find((write) => write.name === name);
  round.push({ name, text, old: before ? before.old : readItem(name) });
  if (text === null) items.delete(name);
  else items.set(name, text);
}

export function sendRound() {
  if (round.length === 0) return;
  tell("write", round);
  round = [];
  isWaiting = true;
}

export function isRoundOpen() {
  return isWaiting;
}

export function closeRound() {
  isWaiting = false;
}

/** @param {Map<string, string>} stored */
export function replaceItems(stored) {
  items = stored;
}
