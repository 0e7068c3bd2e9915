// The work's files, above the code: choosing, adding, renaming and deleting them.
import { element } from "../host/dom.js";
import { isKept, isUsableName, originalName } from "./files.js";
import { ask, button, make, notify, onClick } from "./ui.js";

/**
 * @param {string} name
 * @returns {number} code comes first, then assets, then tests
 */
function rank(name) {
  if (name === "main.lua") return 0;
  if (name.startsWith("test/")) return 3;
  return name.endsWith(".lua") ? 1 : 2;
}

export class FileList {
  /**
   * @param {() => import("./work.js").Work} work the one that is open
   * @param {import("./editor/editor.js").Editor} editor
   */
  constructor(work, editor) {
    this.work = work;
    this.editor = editor;
    this.list = element("files");
    this.drawn = "";

    editor.onShow = () => this.draw();
    onClick("new-file", () => this.create());
    onClick("rename-file", () => this.rename());
    onClick("delete-file", () => this.delete());
    onClick("restore-file", () => this.restore());
    this.list.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.step(step);
      /** @type {HTMLElement} */ (this.list.querySelector("[aria-selected=true]")).focus();
    });
  }

  /** @returns {string[]} */
  names() {
    const order = (/** @type {string} */ name) => (isKept(name) ? 4 : rank(name));
    return [...this.work().files.keys()].sort((a, b) => order(a) - order(b) || a.localeCompare(b));
  }

  /** @param {number} step */
  step(step) {
    const names = this.names();
    this.editor.show(names[(names.indexOf(this.editor.file) + step + names.length) % names.length]);
  }

  draw() {
    const { file } = this.editor;
    const names = this.names();
    if (this.drawn === JSON.stringify([file, names])) return;
    this.drawn = JSON.stringify([file, names]);

    const rows = names.map((name) => {
      const label = name.replace(/^\.kept\/(\d+)\/(.*)/, "$2 (kept $1)");
      const choose = () => (this.editor.show(name), this.editor.focus());
      const isShown = name === file;
      const className = isKept(name) ? "kept" : "";
      const state = { ariaSelected: String(isShown), tabIndex: isShown ? 0 : -1 };
      return button(label, choose, { role: "tab", title: label, className, ...state });
    });
    this.list.replaceChildren(make("div", {}, ...rows));
    rows[names.indexOf(file)]?.scrollIntoView({ block: "nearest", inline: "nearest" });

    element("rename-file").hidden = file === "main.lua" || isKept(file);
    element("delete-file").hidden = file === "main.lua";
    element("restore-file").hidden = !isKept(file);
  }

  /**
   * @param {string} question
   * @param {string} suggestion
   * @returns {Promise<string | undefined>} a name that is free
   */
  async askName(question, suggestion) {
    const typed = (await ask(question, ["OK"], suggestion))?.text;
    if (!typed) return undefined;

    const name = /\.\w+$/.test(typed) ? typed : `${typed}.lua`;
    if (!isUsableName(name)) throw new Error(`A file cannot be called ${name}.`);
    const clash = this.names().find(
      (other) => `${other}/`.startsWith(`${name}/`) || name.startsWith(`${other}/`),
    );
    if (clash) throw new Error(`There is already a file called ${clash}.`);
    return name;
  }

  /** @param {string} name */
  open(name) {
    this.editor.show(name);
    this.editor.focus();
  }

  async create() {
    const name = await this.askName("What is the new file called?", "enemies.lua");
    if (!name) return;
    this.work().change(new Map([[name, new Uint8Array()]]));
    this.open(name);
  }

  async rename() {
    const { file } = this.editor;
    const name = await this.askName(`What is ${file} to be called?`, file);
    const content = this.work().files.get(file);
    if (!name || !content) return;
    this.work().change(new Map().set(name, content).set(file, null));
    this.open(name);
  }

  delete() {
    const { file } = this.editor;
    const work = this.work();
    const content = work.files.get(file) ?? null;
    work.replace(new Map([[file, null]]));
    this.editor.focus();
    notify(`Deleted ${file}.`, { undo: () => work.replace(new Map([[file, content]])) });
  }

  restore() {
    const { file } = this.editor;
    const work = this.work();
    work.replace(new Map().set(originalName(file), work.files.get(file)).set(file, null));
    this.open(originalName(file));
  }
}
