// The session's saves, records and settings, in localStorage. The worker has a copy: see
// worker/mirror.js. A page in another site's frame may be refused storage, and then even naming it
// throws.

const REFUSED = "this browser is not keeping saves or settings";

export class Store {
  /**
   * @param {import("./host.js").Host} host
   * @param {string} prefix
   */
  constructor(host, prefix) {
    this.host = host;
    this.prefix = prefix;
    /** @type {Map<string, string | null>} what the browser has not taken yet, oldest first */
    this.unkept = new Map();
    this.hasComplained = false;

    host.on("write", (round) => host.tell("written", this.take(round)));
    addEventListener("storage", ({ key }) => {
      if (key !== null && !key.startsWith(prefix)) return;
      if (key !== null) this.unkept.delete(key.slice(prefix.length));
      this.refresh();
    });
    // A page that the browser has put to sleep hears of no changes.
    addEventListener("pageshow", () => this.refresh());
    document.addEventListener("visibilitychange", () => this.refresh());
  }

  refresh() {
    if (this.host.status) this.host.tell("stored", this.readAll());
  }

  /**
   * @param {string} name
   * @returns {string | null}
   */
  read(name) {
    if (this.unkept.has(name)) return this.unkept.get(name) ?? null;
    try {
      return localStorage.getItem(this.prefix + name);
    } catch {
      return null;
    }
  }

  /** @returns {Map<string, string>} */
  readAll() {
    const names = [...this.unkept.keys()];
    try {
      for (const key of Object.keys(localStorage))
        if (key.startsWith(this.prefix)) names.push(key.slice(this.prefix.length));
    } catch {
      // The first write tells the player.
    }

    const items = new Map();
    for (const name of names) {
      const text = this.read(name);
      if (text !== null) items.set(name, text);
    }
    return items;
  }

  /**
   * @param {Write[]} round
   * @returns {boolean} false, with nothing written, if another tab has changed one of the items
   */
  take(round) {
    if (round.some(({ name, old }) => this.read(name) !== old)) {
      this.host.tell("stored", this.readAll());
      return false;
    }

    for (const { name, text } of round) this.write(name, text);
    return true;
  }

  /**
   * Items reach the browser in order, so a save is never replaced before its copy has been kept.
   * @param {string} name
   * @param {string | null} text null removes the item
   */
  write(name, text) {
    this.unkept.delete(name);
    this.unkept.set(name, text);

    try {
      for (const [next, nextText] of this.unkept) {
        if (nextText === null) localStorage.removeItem(this.prefix + next);
        else localStorage.setItem(this.prefix + next, nextText);
        this.unkept.delete(next);
      }
      this.hasComplained = false;
    } catch {
      if (this.hasComplained) return;
      this.hasComplained = true;
      this.host.emit("complaint", REFUSED);
      this.host.tell("call", "web_notify", REFUSED);
    }
  }
}
