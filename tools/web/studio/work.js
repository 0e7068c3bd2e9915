// An open cart: its files, and getting each change to them into the database.
//
// A built-in or shared cart is a draft, which becomes a cart of the visitor's own at its first edit.
import { fromBase64 } from "../host/dom.js";
import { readFiles, writeEdits } from "./database.js";
import { areSame, isKept, keptName, titleOf, toBase64 } from "./files.js";

/** @typedef {import("./database.js").Edit} Edit */

const RETRY_MILLISECONDS = 3000;
const JOURNAL = "dusk8-studio/unsaved/";

const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Work {
  /**
   * @param {string} name for when its header has no title
   * @param {Files} files
   * @param {string} [id] of a stored cart
   */
  constructor(name, files, id) {
    this.name = name;
    this.files = files;
    this.id = id ?? randomId();
    this.isDraft = id === undefined;
    this.isDeleted = false;
    this.changed = 0;
    this.link = ""; // that it was opened from

    this.writer = randomId();
    this.revisionCount = 0;
    /** @type {Map<string, string>} of the stored files that `files` began from */
    this.revisions = new Map();
    /** @type {Set<string>} */
    this.unsaved = new Set();
    /** @type {unknown} why the last save failed */
    this.refusal = undefined;
    this.turn = Promise.resolve(); // saves and refreshes go one at a time
    this.retryTimer = 0;

    /** @type {(changes: Changes, source: unknown) => void} */
    this.onChange = () => {};
    /** @type {(kept: string[]) => void} after each attempt */
    this.onSave = () => {};
    /** For when its title, or whether it is saved, may have changed. */
    this.onState = () => {};
  }

  get title() {
    return titleOf(this.files) ?? this.name;
  }

  /** @returns {import("./database.js").CartRecord} */
  get record() {
    return { id: this.id, title: this.title, changed: this.changed, isDeleted: this.isDeleted };
  }

  /**
   * @param {Changes} changes
   * @param {unknown} [source] so that whoever made them need not hear of them again
   */
  change(changes, source) {
    const real = [...changes].filter(([name, content]) => !areSame(content, this.files.get(name)));
    if (real.length === 0) return;

    this.apply(new Map(real), source);
    for (const [name] of real) this.unsaved.add(name);
    this.save();
  }

  /**
   * Makes the changes, and keeps each file that they replace or remove.
   * @param {Changes} changes
   * @returns {string[]} the names that those had
   */
  replace(changes) {
    /** @type {Changes} */
    const copies = new Map();
    const replaced = [];
    for (const [name, content] of changes) {
      const old = this.files.get(name);
      if (!old || isKept(name) || areSame(old, content)) continue;
      copies.set(keptName(name, this.files.keys()), old);
      replaced.push(name);
    }

    this.change(new Map([...copies, ...changes]));
    return replaced;
  }

  /**
   * @param {Changes} changes
   * @param {unknown} [source]
   */
  apply(changes, source) {
    for (const [name, content] of changes)
      if (content) this.files.set(name, content);
      else this.files.delete(name);
    this.onChange(changes, source);
  }

  /**
   * @param {Iterable<string>} names
   * @returns {Edit[]}
   */
  editsOf(names) {
    const revision = `${this.writer} ${++this.revisionCount}`;
    return [...names].map((name) => {
      const content = this.files.get(name) ?? null;
      return { name, content, revision, base: this.revisions.get(name) };
    });
  }

  /** @returns {Promise<void>} */
  save() {
    if (this.isDraft) for (const name of this.files.keys()) this.unsaved.add(name);
    this.isDraft = this.isDeleted = false;
    this.changed = Date.now();
    this.onState();
    return (this.turn = this.turn.then(() => this.writeUnsaved()));
  }

  async writeUnsaved() {
    if (this.unsaved.size === 0) return;
    clearTimeout(this.retryTimer);
    const edits = this.editsOf(this.unsaved);
    /** @type {string[]} */
    let kept = [];

    try {
      kept = await writeEdits(this.record, edits, this.editsOf(this.files.keys()));
      for (const { name, content, revision } of edits) {
        this.revisions.set(name, revision);
        if (content === (this.files.get(name) ?? null)) this.unsaved.delete(name);
      }
      this.refusal = undefined;
      if (this.unsaved.size === 0) this.dropJournal();
    } catch (error) {
      this.refusal = error;
      this.retryTimer = window.setTimeout(() => this.isDeleted || this.save(), RETRY_MILLISECONDS);
    }
    this.onState();
    this.onSave(kept);
  }

  /**
   * Takes in what other tabs have stored, but for files with edits that are still to be saved.
   * @returns {Promise<void>}
   */
  refresh() {
    const refreshing = this.turn.then(() => this.takeStored());
    this.turn = refreshing.catch(() => {}); // the next save reports it
    return refreshing;
  }

  async takeStored() {
    const records = this.isDraft ? [] : await readFiles(this.id);
    if (records.length === 0) return;

    const stored = new Map(records.map((record) => [record.name, record]));
    /** @type {Changes} */
    const changes = new Map();
    for (const name of new Set([...stored.keys(), ...this.files.keys()])) {
      const record = stored.get(name);
      if (this.unsaved.has(name)) continue;
      if (record) this.revisions.set(name, record.revision);
      if (!areSame(record?.content, this.files.get(name)))
        changes.set(name, record?.content ?? null);
    }
    if (changes.size > 0) this.apply(changes);
    this.onState();
  }

  /** A page that is closing cannot wait for the database, but localStorage takes no time. */
  writeJournal() {
    if (this.unsaved.size === 0) return;
    const edits = this.editsOf(this.unsaved).map((edit) => ({
      ...edit,
      content: edit.content && toBase64(edit.content),
    }));
    try {
      localStorage.setItem(JOURNAL + this.writer, JSON.stringify({ cart: this.record, edits }));
    } catch {
      // The page asks before it closes.
    }
  }

  dropJournal() {
    try {
      localStorage.removeItem(JOURNAL + this.writer);
    } catch {
      // Then there is none.
    }
  }
}

/** Saves what pages that closed in mid-edit have left. */
export async function saveJournals() {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(JOURNAL))) {
    const { cart, edits = [] } = JSON.parse(localStorage.getItem(key) ?? "{}");
    for (const edit of edits)
      edit.content = edit.content === null ? null : fromBase64(edit.content);
    if (cart) await writeEdits(cart, edits);
    localStorage.removeItem(key);
  }
}
