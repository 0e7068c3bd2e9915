// The pages of docs/, which resources.js has turned into HTML.
import { element } from "../host/dom.js";
import { button, make } from "./ui.js";

export class Manual {
  /**
   * @param {ManualPage[]} pages
   * @param {(file: string, text: string) => void} useCode
   * @param {(name: string) => void} openBuiltin
   */
  constructor(pages, useCode, openBuiltin) {
    this.pages = pages;
    this.useCode = useCode;
    this.article = element("manual-page");
    this.chooser = /** @type {HTMLSelectElement} */ (element("manual-pages"));
    this.chooser.append(...pages.map(({ name, title }) => make("option", { value: name }, title)));
    this.chooser.addEventListener("change", () => this.show(this.chooser.value));
    this.shown = "";

    this.article.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a[data-page], a[data-cart]");
      if (!(link instanceof HTMLElement)) return;
      event.preventDefault();
      const { page = "", heading, cart } = link.dataset;
      if (cart) openBuiltin(cart);
      else this.show(page || this.shown, heading);
    });
  }

  showAny() {
    if (!this.shown) this.show(this.pages[0].name);
  }

  /**
   * @param {string} name
   * @param {string} [heading]
   */
  show(name, heading) {
    const { article } = this;
    this.chooser.value = this.shown = name;
    article.innerHTML = this.pages.find((page) => page.name === name)?.html ?? "";

    for (const block of article.querySelectorAll("pre[data-file]")) {
      const file = block.getAttribute("data-file") ?? "";
      block.before(button(`Use as ${file}`, () => this.useCode(file, block.textContent)));
    }

    article.scrollTop = 0;
    const headings = [...article.querySelectorAll("[data-anchor]")];
    headings.find((found) => found.getAttribute("data-anchor") === heading)?.scrollIntoView();
    if (document.activeElement !== this.chooser) article.focus();
  }
}
