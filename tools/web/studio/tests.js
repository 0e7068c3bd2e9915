// The cart's tests and the monkey, and ways into each failure.
import { element } from "../host/dom.js";
import { Link } from "../host/link.js";
import { currentFiles, decode } from "./files.js";
import { runJobOn } from "./jobs.js";
import { button, make, onClick, picture } from "./ui.js";

const MONKEY_FRAMES = 100_000;

export class Tests {
  /**
   * @param {() => import("./work.js").Work} work the one that is open
   * @param {(file: string, line: number) => void} openCode
   * @param {(input: string) => void} showRun
   */
  constructor(work, openCode, showRun) {
    this.work = work;
    this.openCode = openCode;
    this.showRun = showRun;
    this.link = new Link();
    this.tally = { passed: 0, failed: 0 };
    this.monkeySeed = 0;

    onClick("run-tests", () => this.run(0, 0));
    onClick("run-monkey", () => this.run(MONKEY_FRAMES, this.monkeySeed++));
    onClick("stop-tests", () => this.link.close());
  }

  clear() {
    this.link.close();
    this.link = new Link();
    this.tally = { passed: 0, failed: 0 };
    element("results").replaceChildren();
    element("tally").textContent = "";
    element("stop-tests").hidden = true;
  }

  /**
   * @param {number} monkeyFrames
   * @param {number} seed
   */
  async run(monkeyFrames, seed) {
    this.clear();
    const { link, tally } = this;
    link.on("progress", (text) => (element("tally").textContent = `Running: ${text}`));
    link.on("result", (result) => this.add(result));
    element("stop-tests").hidden = false;

    let ending = "";
    try {
      await runJobOn(link, "test", currentFiles(this.work().files), monkeyFrames, seed);
    } catch (error) {
      ending = `, and then ${/** @type {Error} */ (error).message}`;
    }

    if (link !== this.link) return;
    element("tally").textContent = `${tally.passed} passed, ${tally.failed} failed${ending}`;
    element("stop-tests").hidden = true;
  }

  /**
   * @param {string} text
   * @returns {(Node | string)[]} with a button for each FILE:LINE of the cart
   */
  withPlaces(text) {
    const parts = text.replace(/(?:\/work\/)?\bcart\//g, "").split(/([^\s:<>'"]+:\d+)/);
    return parts.map((part) => {
      const [file, line] = part.split(":");
      if (!this.work().files.has(file) || !Number(line)) return part;
      return button(part, () => this.openCode(file, Number(line)), { className: "place" });
    });
  }

  /** @param {Result} result */
  add({ name, message, trace, remark, log, input, frame, expected }) {
    const verdict = message === undefined ? "passed" : "failed";
    this.tally[verdict]++;
    const row = make("li", { className: verdict }, make("b", {}, verdict), ` ${name} `);
    row.append(make("small", {}, remark ?? ""));

    if (input) row.append(button("Show on the timeline", () => this.showRun(decode(input))));
    const details = [message, trace, log].filter(Boolean).map((text) => text?.trimEnd());
    if (details.length > 0) row.append(make("pre", {}, ...this.withPlaces(details.join("\n"))));
    if (frame) row.append(picture(frame, "The last frame"));
    if (expected) row.append(picture(expected, "The frame that was expected"));

    element("results").append(row);
    if (verdict === "failed" && this.tally.failed === 1) row.scrollIntoView({ block: "nearest" });
  }
}
