// The canvas's size, and fullscreen.
import { element } from "../host/dom.js";

const SCREEN_SIZE = 128;

export class Display {
  /** @param {import("../host/host.js").Host} host */
  constructor(host) {
    this.host = host;
    this.stage = element("stage");
    this.canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
    this.density = 0;
    new ResizeObserver(() => this.fit()).observe(this.stage);
    // No event tells of a move to a display of another density.
    host.on("status", () => this.density !== devicePixelRatio && this.fit());

    // A browser grants fullscreen only after a gesture, so the session follows the page.
    let wasWanted = false;
    host.on("status", ({ wantsFullscreen }) => {
      if (wantsFullscreen !== wasWanted) this.setFullscreen(wantsFullscreen);
      wasWanted = wantsFullscreen;
    });
    document.addEventListener("fullscreenchange", () => this.reportFullscreen());
    element("fullscreen").hidden = !document.fullscreenEnabled;
    element("fullscreen").addEventListener("click", () => this.toggleFullscreen());
  }

  /** Sizes and places the canvas in the device's own pixels, so that all of its are equal. */
  fit() {
    const density = (this.density = devicePixelRatio);
    const box = this.stage.getBoundingClientRect();
    const width = Math.round(box.width * density);
    const height = Math.round(box.height * density);
    const side = Math.max(1, Math.floor(Math.min(width, height) / SCREEN_SIZE)) * SCREEN_SIZE;

    const { style } = this.canvas;
    style.width = style.height = `${side / density}px`;
    style.left = `${((width - side) >> 1) / density}px`;
    style.top = `${((height - side) >> 1) / density}px`;
  }

  reportFullscreen() {
    this.host.call("web_set_fullscreen", Boolean(document.fullscreenElement));
  }

  toggleFullscreen() {
    this.setFullscreen(!document.fullscreenElement);
  }

  /** @param {boolean} on */
  async setFullscreen(on) {
    if (on === Boolean(document.fullscreenElement)) return;
    try {
      await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      this.reportFullscreen();
      this.host.notify("the browser refused fullscreen");
    }
  }
}
