// The visitor's carts and the built-in ones: which is open, the list to choose from, and whether
// the browser is keeping the work.
import { element } from "../host/dom.js";
import { erase, markDeleted, readCarts } from "./database.js";
import { titleOf } from "./files.js";
import { runJob } from "./jobs.js";
import { ask, button, dialog, guarded, make, notify, onClick } from "./ui.js";
import { Work, saveJournals } from "./work.js";

/** @typedef {import("./database.js").CartRecord} CartRecord */

const OPEN_CART = "dusk8-studio/open";
const TEMPLATE = "template";

export class Library {
  /**
   * @param {Map<string, Files>} builtins
   * @param {(work: Work) => void} onOpen
   */
  constructor(builtins, onOpen) {
    this.builtins = builtins;
    this.onOpen = onOpen;
    /** @type {Work | undefined} */
    this.current = undefined;
    /** @type {Map<string, Work>} all that were opened, since the database may not have them */
    this.works = new Map();
    /** @type {unknown} why the database could not be read */
    this.refusal = undefined;
    this.hasAskedToPersist = false;

    this.channel = new BroadcastChannel("dusk8-studio");
    this.channel.onmessage = () => this.refresh();
    addEventListener("focus", () => this.refresh());
    document.addEventListener("visibilitychange", () => document.hidden && this.writeJournals());
    addEventListener("pagehide", () => this.writeJournals());
    addEventListener("beforeunload", (event) => this.isAtRisk() && event.preventDefault());

    onClick("open-carts", () => this.show());
    onClick("new-cart", () => this.create());
  }

  /** Saves what closed pages have left, and finds out whether the browser keeps anything. */
  async recover() {
    await saveJournals().catch(() => {}); // they stay for the next time
    await this.list();
  }

  /** Opens what this tab had before a reload, or else the latest work, or else the template. */
  async openFirst() {
    /** @type {string | null} */
    let wanted = null;
    try {
      wanted = sessionStorage.getItem(OPEN_CART);
    } catch {
      // Reading the list shows whether storage is refused.
    }

    const carts = (await this.list()).filter((cart) => !cart.isDeleted);
    const cart = carts.find(({ id }) => id === wanted) ?? carts[0];
    if (wanted && this.builtins.has(wanted)) this.openBuiltin(wanted);
    else if (cart) await this.openStored(cart);
    else this.openBuiltin(TEMPLATE);
  }

  /** @returns {Promise<CartRecord[]>} the latest first */
  async list() {
    /** @type {Map<string, CartRecord>} */
    const carts = new Map();
    try {
      for (const cart of await readCarts()) carts.set(cart.id, cart);
      this.refusal = undefined;
    } catch (error) {
      this.refusal = error;
    }

    for (const work of this.works.values())
      if (work.unsaved.size > 0) carts.set(work.id, work.record);
    this.showState();
    return [...carts.values()].sort((a, b) => b.changed - a.changed);
  }

  /** @param {Work} work */
  open(work) {
    if (this.current) this.current.onChange = () => {};
    if (this.current?.isDraft) this.works.delete(this.current.id);
    this.current = work;
    this.works.set(work.id, work);
    work.onState = () => this.showState();
    work.onSave = (kept) => this.afterSave(work, kept);

    dialog("carts").close();
    this.onOpen(work);
    this.showState();
  }

  /** @param {string} name */
  openBuiltin(name) {
    this.open(new Work(name, new Map(this.builtins.get(name))));
  }

  /** @param {CartRecord} cart */
  async openStored({ id, title, changed }) {
    const work = this.works.get(id) ?? Object.assign(new Work(title, new Map(), id), { changed });
    if (work.unsaved.size === 0) await work.refresh();
    this.open(work);
  }

  /**
   * @param {string} name
   * @param {Files} files
   */
  add(name, files) {
    const work = new Work(name, files);
    work.save();
    this.open(work);
  }

  async create() {
    const answer = await ask("What is the new game called?", ["Create"], "my game");
    if (answer) this.add(answer.text, await runJob("create", answer.text));
  }

  /**
   * @param {Work} work
   * @param {string[]} kept
   */
  afterSave(work, kept) {
    if (work.refusal) return;

    this.channel.postMessage(work.id);
    // Otherwise a browser that is short of room may clear the work out.
    if (!this.hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
    this.hasAskedToPersist = true;

    if (kept.length === 0) return;
    this.refresh();
    notify(`Another tab changed the same file. Its version is kept as ${kept.join(" and ")}.`, {
      isTrouble: true,
    });
  }

  refresh() {
    this.current?.refresh().catch(() => {});
  }

  writeJournals() {
    for (const work of this.works.values()) if (!work.isDeleted) work.writeJournal();
  }

  isAtRisk() {
    return [...this.works.values()].some((work) => work.refusal && !work.isDeleted);
  }

  showState() {
    const work = this.current;
    const isRefused = Boolean(this.refusal) || this.isAtRisk();
    element("refused").hidden = !isRefused;
    if (!work) return;

    document.title = `${work.title} · dusk8 studio`;
    element("title").textContent = work.title;
    const saved = work.refusal
      ? "not saved"
      : work.unsaved.size
        ? "saving…"
        : "saved in this browser";
    element("saved").textContent = work.isDraft ? "edit it to make it your own" : saved;

    // Once a shared cart has been edited or left, a reload must not go back to the link's.
    const isLinked = work.link && (work.isDraft || work.refusal);
    if (!isLinked && location.hash) history.replaceState(null, "", location.href.split("#")[0]);
    try {
      sessionStorage.setItem(OPEN_CART, work.isDraft ? work.name : work.id);
    } catch {
      // A reload then opens the latest work.
    }
  }

  /**
   * @param {CartRecord} cart
   * @param {boolean} isDeleted
   */
  async setDeleted(cart, isDeleted) {
    const work = this.works.get(cart.id);
    await work?.turn;
    if (work) work.isDeleted = isDeleted;
    if (!work?.refusal) await markDeleted(cart, isDeleted);
    else if (!isDeleted) work.save();

    if (isDeleted && work && work === this.current) this.openBuiltin(TEMPLATE);
    await this.show();
    if (isDeleted) notify(`Deleted ${cart.title}.`, { undo: () => this.setDeleted(cart, false) });
  }

  /** @param {CartRecord} cart */
  async eraseForGood(cart) {
    if (!(await ask(`Erase ${cart.title} for good? This cannot be undone.`, ["Erase"]))) return;
    if (!this.refusal) await erase(cart.id);
    this.works.delete(cart.id);
    await this.show();
  }

  /** @param {CartRecord} cart */
  row(cart) {
    const { title } = cart;
    const when = new Date(cart.changed).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    /** @type {(label: string, action: () => unknown) => HTMLElement} */
    const tool = (label, action) => button(label, action, { ariaLabel: `${label} ${title}` });

    const parts = cart.isDeleted
      ? [
          make("span", { className: "name" }, title),
          tool("Restore", () => this.setDeleted(cart, false)),
          tool("Erase", () => this.eraseForGood(cart)),
        ]
      : [
          button(title, () => this.openStored(cart), { className: "name" }),
          make("small", {}, when),
          tool("Delete", () => this.setDeleted(cart, true)),
        ];
    return make("li", {}, ...parts);
  }

  async show() {
    const carts = await this.list();
    for (const [id, isDeleted] of Object.entries({ "own-carts": false, "deleted-carts": true })) {
      const rows = carts.filter((cart) => cart.isDeleted === isDeleted);
      element(id).hidden = rows.length === 0;
      element(id)
        .querySelector("ul")
        ?.replaceChildren(...rows.map((cart) => this.row(cart)));
    }

    const choices = [...this.builtins].map(([name, files]) => {
      const label = name === TEMPLATE ? "Template" : (titleOf(files) ?? name);
      return make("button", { onclick: guarded(() => this.openBuiltin(name)) }, label);
    });
    element("builtin-carts").replaceChildren(...choices);

    if (!dialog("carts").open) dialog("carts").showModal();
    element("new-cart").focus();
  }
}
