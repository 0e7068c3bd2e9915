// What a stranger needs: that a frame wants a click first, which keys do what, and the game's source.
import { download, element, placeIn } from "../host/dom.js";

export class Help {
  /**
   * @param {import("../host/host.js").Host} host
   * @param {Uint8Array<ArrayBuffer>} cart
   */
  constructor(host, cart) {
    this.host = host;
    this.dialog = /** @type {HTMLDialogElement} */ (element("help"));
    element("open-help").addEventListener("click", () => this.open());
    element("remix").addEventListener("click", () => download(`${document.title}.cart`, cart));
    this.dialog.addEventListener("click", (event) => this.closeIfOutside(event));
    // Or the game's keys would press the button that opened it.
    this.dialog.addEventListener("close", () => element("open-help").blur());

    // In a frame, this is what brings the keys to the game.
    addEventListener("pointerdown", () => focus());
    for (const button of document.querySelectorAll(".tools button"))
      button.addEventListener("mousedown", (event) => event.preventDefault());

    let shownKeys = "";
    host.on("status", (/** @type {Status} */ status) => {
      element("invitation").hidden = document.hasFocus() || window === top;
      document.body.classList.toggle("playing", !status.isInMenu);
      document.body.classList.toggle("typing", status.hasKeyboard);
      document.body.classList.toggle("no-rewind", !status.canRewind);
      if (shownKeys !== JSON.stringify(status.keys)) this.nameKeys(status.keys);
      shownKeys = JSON.stringify(status.keys);
    });
  }

  /** @param {Status["keys"]} keys */
  nameKeys(keys) {
    for (const place of document.querySelectorAll("[data-key]"))
      place.textContent = keys[place.getAttribute("data-key") ?? ""].replace("Escape", "Esc");
  }

  open() {
    this.host.call("web_release_keys");
    this.host.call("web_suspend");
    this.dialog.showModal();
  }

  /** @param {MouseEvent} event a click on the backdrop has the dialog as its target */
  closeIfOutside(event) {
    const isOutside = placeIn(event, this.dialog).some((share) => share < 0 || share > 1);
    if (event.target === this.dialog && isOutside) this.dialog.close();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key is for the help, and not for the game
   */
  takesKey(event) {
    if (event.key === "F1" && !this.dialog.open && !this.host.status?.isCatching) {
      event.preventDefault();
      this.open();
    }
    return this.dialog.open;
  }
}
