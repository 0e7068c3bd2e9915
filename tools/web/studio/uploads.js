// The ways in: a .cart file, a folder or its zip become a new cart, and other files join the open one.
import { unzipSync } from "fflate";
import { element } from "../host/dom.js";
import { isUsableName } from "./files.js";
import { runJob } from "./jobs.js";
import { ask, dialog, guarded, notify, onClick } from "./ui.js";

/** @typedef {import("./library.js").Library} Library */
/** @typedef {[path: string, file: File][]} Picked */

const SIZE_LIMIT = 64 << 20;
const COUNT_LIMIT = 4000;
const MAP_FILES = ["map.txt", "map.csv", "map.tmx", "map.tmj"];

/**
 * @param {number} count
 * @param {number} size
 */
function checkLimits(count, size) {
  if (count > COUNT_LIMIT || size > SIZE_LIMIT)
    throw new Error(`That is too much for a cart: the limits are ${COUNT_LIMIT} files and 64 MiB.`);
}

/**
 * Adds a dropped file, or all that are in a dropped folder.
 * @param {FileSystemHandle} handle
 * @param {string} path
 * @param {Picked} picked
 */
async function gatherHandle(handle, path, picked) {
  if (handle.name.startsWith(".")) return;
  checkLimits(picked.length, 0);

  if (handle instanceof FileSystemFileHandle) picked.push([path, await handle.getFile()]);
  else
    for await (const inner of /** @type {FileSystemDirectoryHandle} */ (handle).values())
      await gatherHandle(inner, `${path}/${inner.name}`, picked);
}

/**
 * The same for browsers without handles. Chromium cannot read entries in a page from a disk.
 * @param {FileSystemEntry} entry
 * @param {Picked} picked
 */
async function gatherEntry(entry, picked) {
  if (entry.name.startsWith(".")) return;
  checkLimits(picked.length, 0);

  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    picked.push([entry.fullPath.slice(1), await new Promise((...ends) => file.file(...ends))]);
    return;
  }

  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    const entries = await new Promise((...ends) => reader.readEntries(...ends));
    if (entries.length === 0) return;
    for (const inner of entries) await gatherEntry(inner, picked);
  }
}

/**
 * @param {Bytes} zip
 * @returns {Files}
 */
function unzip(zip) {
  let [count, size] = [0, 0];
  const files = unzipSync(zip, {
    filter({ name, originalSize }) {
      checkLimits(++count, (size += originalSize));
      return isUsableName(name) && !name.startsWith("__MACOSX/");
    },
  });
  return /** @type {Files} */ (new Map(Object.entries(files)));
}

/**
 * @param {Files} files
 * @returns {string | undefined} the outermost folder with a main.lua, with its slash
 */
function cartFolder(files) {
  const mains = [...files.keys()].filter((name) => /(^|\/)main\.lua$/.test(name));
  return mains.sort((a, b) => a.length - b.length)[0]?.slice(0, -"main.lua".length);
}

/**
 * A map brings its tilesets and their images, which keep the names that it knows them by.
 * @param {Files} files
 * @returns {Promise<Changes | undefined>} nothing if the visitor cancels
 */
async function placeAssets(files) {
  /** @type {Changes} */
  const changes = new Map(files);
  const names = [...files.keys()];
  const map = names.find((name) => /^[^/]*\.tm[xj]$/i.test(name));
  const image = names.length === 1 && /^[^/]*\.png$/i.test(names[0]) ? names[0] : undefined;
  const name = map ?? image;
  if (!name) return changes;

  const ending = name.slice(-4).toLowerCase();
  const [main, folder] = map ? [`map${ending}`, "maps"] : ["sprites.png", "images"];
  const choices = map ? ["The map", "A further map"] : ["The sprite sheet", "An image"];
  const answer = name === main ? { choice: choices[0] } : await ask(`What is ${name}?`, choices);
  if (!answer) return undefined;

  changes.clear();
  if (answer.choice !== choices[0]) {
    for (const [other, content] of files) changes.set(`${folder}/${other}`, content);
    return changes;
  }

  for (const rival of map ? MAP_FILES : ["sprites.txt"]) changes.set(rival, null);
  for (const [other, content] of files) changes.set(other === name ? main : other, content);
  return changes;
}

/**
 * @param {Library} library
 * @param {Files} files
 */
async function addToCart({ current: work }, files) {
  const changes = await placeAssets(files);
  if (!work || !changes) return;

  const before = new Map([...changes.keys()].map((name) => [name, work.files.get(name) ?? null]));
  const added = [...changes].filter(([, content]) => content).map(([name]) => name);
  const replaced = work.replace(changes);
  const kept = replaced.length > 0 ? ` The old ${replaced.join(" and ")} is under "kept".` : "";
  notify(`Added ${added.join(", ")}.${kept}`, { undo: () => work.replace(before) });
}

/**
 * @param {Library} library
 * @param {Picked} picked
 */
async function openPicked(library, picked) {
  const wanted = picked.filter(([path]) => isUsableName(path));
  if (wanted.length === 0) throw new Error("There is nothing there to open.");
  checkLimits(
    wanted.length,
    wanted.reduce((size, [, file]) => size + file.size, 0),
  );

  /** @type {Files} */
  let files = new Map();
  for (const [path, file] of wanted) files.set(path, new Uint8Array(await file.arrayBuffer()));
  const [[firstName, first]] = files;
  const title = firstName.replace(/\/.*|\.\w+$/g, "");
  const isZip = files.size === 1 && /\.zip$/i.test(firstName);
  if (isZip) files = unzip(first);

  const folder = cartFolder(files);
  const carts = [...files].filter(([name]) => /\.cart$/i.test(name));
  dialog("carts").close();

  if (folder !== undefined && (folder || isZip || files.size > 1)) {
    const inside = [...files].filter(([name]) => name.startsWith(folder));
    library.add(title, new Map(inside.map(([name, file]) => [name.slice(folder.length), file])));
  } else if (carts.length > 0) {
    for (const [name, text] of carts)
      library.add(name.replace(/\.cart$/i, ""), await runJob("unpack", name, text));
  } else {
    await addToCart(library, files);
  }
}

/** @param {Library} library */
export function acceptFiles(library) {
  for (const kind of ["files", "folder"]) {
    const picker = /** @type {HTMLInputElement} */ (element(`${kind}-picker`));
    onClick(`pick-${kind}`, () => picker.click());
    picker.onchange = guarded(() => {
      const files = [...(picker.files ?? [])];
      picker.value = "";
      return openPicked(
        library,
        files.map((file) => [file.webkitRelativePath || file.name, file]),
      );
    });
  }

  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());

  /** @param {DragEvent} event */
  function drop(event) {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation(); // or the code editor would take the text

    // These can be had only during the event.
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    const dropped = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? (item.getAsFileSystemHandle?.() ?? entry) : item.getAsFile();
    });

    guarded(async () => {
      /** @type {Picked} */
      const picked = [];
      for (const one of await Promise.all(dropped))
        if (one instanceof File) picked.push([one.name, one]);
        else if (one && "kind" in one) await gatherHandle(one, one.name, picked);
        else if (one) await gatherEntry(one, picked);
      await openPicked(library, picked);
    })();
  }
  addEventListener("drop", drop, true);
}
