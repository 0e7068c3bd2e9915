// Carts as the browser keeps them, in IndexedDB. Each change is one transaction, so tabs take turns
// and a crash leaves no half of one.
import { openDB } from "idb";
import { areSame, keptName } from "./files.js";

/**
 * @typedef {object} CartRecord
 * @property {string} id
 * @property {string} title
 * @property {number} changed in milliseconds since 1970
 * @property {boolean} isDeleted until it is erased, it can be brought back
 *
 * @typedef {object} FileRecord
 * @property {string} cart its id
 * @property {string} name
 * @property {Bytes} content
 * @property {string} revision "WRITER NUMBER"
 *
 * @typedef {object} Edit
 * @property {string} name
 * @property {Bytes | null} content null removes the file
 * @property {string} revision
 * @property {string | undefined} base the stored revision that the edit began from
 */

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let opening;

/** Even naming indexedDB throws where it is refused. After a failure, the next use tries again. */
async function open() {
  try {
    return await (opening ??= openDB("dusk8-studio", 1, {
      upgrade(database) {
        database.createObjectStore("carts", { keyPath: "id" });
        database.createObjectStore("files", { keyPath: ["cart", "name"] });
      },
      terminated: () => (opening = undefined),
    }));
  } catch (error) {
    opening = undefined;
    throw error;
  }
}

/** @param {string} id */
const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @param {string} revision */
const writerOf = (revision) => revision.split(" ")[0];

/** @returns {Promise<CartRecord[]>} */
export async function readCarts() {
  return (await open()).getAll("carts");
}

/**
 * @param {string} id
 * @returns {Promise<FileRecord[]>}
 */
export async function readFiles(id) {
  return (await open()).getAll("files", filesOf(id));
}

/**
 * @param {FileRecord | undefined} stored
 * @param {Edit} edit
 * @returns {stored is FileRecord} whether the edit would replace work that its writer has not seen
 */
function isUnseen(stored, { content, revision, base }) {
  if (!stored || stored.revision === base || areSame(stored.content, content)) return false;
  return writerOf(stored.revision) !== writerOf(revision);
}

/**
 * @param {CartRecord} cart
 * @param {Edit[]} edits
 * @param {Edit[]} whole what to write instead if the cart is not there, as after another tab has
 *   erased it
 * @returns {Promise<string[]>} the names under which other tabs' versions were kept
 */
export async function writeEdits(cart, edits, whole = edits) {
  const transaction = (await open()).transaction(["carts", "files"], "readwrite");
  const [carts, files] = [transaction.objectStore("carts"), transaction.objectStore("files")];
  /** @type {string[]} */
  const kept = [];

  async function write() {
    const exists = await carts.getKey(cart.id);
    for (const edit of exists ? edits : whole) {
      const { name, content, revision } = edit;
      const stored = await files.get([cart.id, name]);
      if (isUnseen(stored, edit)) {
        const keys = /** @type {string[][]} */ (await files.getAllKeys(filesOf(cart.id)));
        const taken = [...keys.map((key) => key[1]), ...edits.map((other) => other.name)];
        kept.push(keptName(name, taken));
        await files.put({ ...stored, name: kept.at(-1) });
      }

      if (content) await files.put({ cart: cart.id, name, content, revision });
      else await files.delete([cart.id, name]);
    }
    await carts.put(cart);
  }

  await Promise.all([write(), transaction.done]);
  return kept;
}

/**
 * @param {CartRecord} cart
 * @param {boolean} isDeleted
 */
export async function markDeleted(cart, isDeleted) {
  await (await open()).put("carts", { ...cart, isDeleted });
}

/** @param {string} id */
export async function erase(id) {
  const transaction = (await open()).transaction(["carts", "files"], "readwrite");
  await Promise.all([
    transaction.objectStore("carts").delete(id),
    transaction.objectStore("files").delete(filesOf(id)),
    transaction.done,
  ]);
}
