// The canvas, its size, and fullscreen.
import { element } from "./dom.js";

export class Display {
  /** @param {import("./core.js").Core} core */
  constructor(core) {
    this.core = core;
    this.stage = element("stage");
    this.canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.density = 0;
    this.wantsFullscreen = false;
    new ResizeObserver(() => this.fit()).observe(this.stage);

    const button = element("fullscreen");
    button.hidden = !document.fullscreenEnabled;
    button.addEventListener("click", () => {
      core.c._web_set_fullscreen(!document.fullscreenElement);
      this.followFullscreen();
      button.blur(); // or the game's keys would press it again
    });
    document.addEventListener("fullscreenchange", () => this.reportFullscreen());
  }

  /** Sizes and places the canvas in the device's own pixels, so that all of its are equal. */
  fit() {
    const density = (this.density = devicePixelRatio);
    const box = this.stage.getBoundingClientRect();
    const width = Math.round(box.width * density);
    const height = Math.round(box.height * density);
    const side = this.core.c._web_picture_side(width, height);
    const { style } = this.canvas;
    style.width = style.height = `${side / density}px`;
    style.left = `${((width - side) >> 1) / density}px`;
    style.top = `${((height - side) >> 1) / density}px`;
  }

  reportFullscreen() {
    this.wantsFullscreen = Boolean(document.fullscreenElement);
    this.core.c._web_set_fullscreen(this.wantsFullscreen);
  }

  async followFullscreen() {
    const wanted = Boolean(this.core.c._web_fullscreen());
    if (wanted === this.wantsFullscreen) return;
    this.wantsFullscreen = wanted;
    try {
      await (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      this.reportFullscreen();
    }
  }

  /** @param {Pointer} picture */
  show(picture) {
    const { width, height } = this.canvas;
    const rgba = new Uint8ClampedArray(this.core.memory.buffer, picture, width * height * 4);
    this.context.putImageData(new ImageData(rgba, width, height), 0, 0);
    // No event tells of a move to a display of another density.
    if (this.density !== devicePixelRatio) this.fit();
    this.followFullscreen();
  }
}
