// A worker of the studio. One runs the cart being edited, and each job gets another.
import { loadCore } from "../worker/core.js";
import { serve, tell } from "../worker/link.js";
import { Loop } from "../worker/loop.js";
import { replaceItems } from "../worker/mirror.js";
import { serveJobs } from "./worker_jobs.js";

/** @param {import("../worker/core.js").Core} core */
function serveLive(core) {
  let toldTrouble = "";
  /** @type {(() => void) | undefined} set while the cart's files do not load */
  let startAgain;
  /** @type {((value?: unknown) => void)[]} */
  const awaitingSave = [];

  function tellIfSaved() {
    if (core.call("studio_is_saved")) for (const answer of awaitingSave.splice(0)) answer();
  }

  function tellTrouble() {
    const trouble = core.takeText(core.call("studio_trouble"));
    if (trouble !== toldTrouble) tell("trouble", JSON.parse(trouble));
    toldTrouble = trouble;
  }

  /** @param {Changes} changes */
  function change(changes) {
    for (const [file, content] of changes)
      if (content) core.call("studio_put", file, content, content.length);
      else core.call("studio_remove", file);

    if (startAgain) startAgain();
    else core.call("studio_reload");
  }

  serve({
    /**
     * @param {OffscreenCanvas} canvas
     * @param {Starting} starting
     * @param {Files} files
     * @param {string} input
     */
    start(canvas, { items, seed }, files, input) {
      replaceItems(items);
      startAgain = () => {
        if (!core.call("studio_start", input, seed)) return tellTrouble();
        startAgain = undefined;
        tell("begun");
        new Loop(core, canvas).afterTick = () => {
          core.call("studio_follow_input");
          tellTrouble();
          tellIfSaved();
        };
      };
      change(files);
    },
    change,
    untilSaved: () => new Promise((answer) => (awaitingSave.push(answer), tellIfSaved())),
    hearOut() {
      core.call("studio_hear_out");
      tellIfSaved();
    },
    reference: () => JSON.parse(core.takeText(core.call("studio_reference"))),
  });
}

serve({
  /** @param {WebAssembly.Module} module */
  async load(module) {
    const core = await loadCore(module);
    serveLive(core);
    serveJobs(core);
  },
});
