// The studio's page: joins the work to the code editor, the running cart and the tools around them.
import { element } from "../host/dom.js";
import { prepareWorkers } from "../host/link.js";
import { builtinCarts, manualPages, studioCore } from "./carried.js";
import { offerDownloads } from "./downloads.js";
import { Editor } from "./editor/editor.js";
import { setReference } from "./editor/help.js";
import { FileList } from "./file_list.js";
import { decode, encode } from "./files.js";
import { runJob } from "./jobs.js";
import { arrangePanes } from "./layout.js";
import { guardLeaving } from "./leaving.js";
import { Library } from "./library.js";
import { Manual } from "./manual.js";
import { cartIn, isShared } from "./sharing.js";
import { Stage } from "./stage.js";
import { Tests } from "./tests.js";
import { guarded, notify, onClick } from "./ui.js";
import { acceptFiles } from "./uploads.js";
import { Work } from "./work.js";

const TROUBLE_DELAY = 400; // in milliseconds: half-typed code is not worth a mark

/** With Alt. The digits 1 to 5 are the tabs of the Lua editors. */
const SHORTCUTS = { 6: "open-tests", 7: "open-manual", 8: "open-carts", 9: "open-downloads" };

/**
 * @param {Stage} stage
 * @param {Editor} editor
 */
function followTrouble({ host }, editor) {
  let timer = 0;

  /** @param {Trouble | null} trouble */
  function show(trouble) {
    editor.mark(trouble);
    element("problem").hidden = !trouble;
    element("problem").textContent = trouble?.message ?? "";
  }

  host.on("trouble", (trouble) => {
    clearTimeout(timer);
    if (trouble) timer = window.setTimeout(() => show(trouble), TROUBLE_DELAY);
    else show(null);
  });
  onClick("problem", () => editor.trouble && editor.goTo(editor.trouble.file, editor.trouble.line));
  host.on("open", (file, line) => editor.goTo(file, Number(decode(line))));
}

/**
 * @param {Stage} stage
 * @param {Editor} editor
 * @param {FileList} files
 */
function listenToShortcuts(stage, editor, files) {
  /**
   * @param {KeyboardEvent} event
   * @returns {(() => void) | undefined}
   */
  function actionFor({ key, code, altKey, ctrlKey, metaKey }) {
    const digit = code.match(/^Digit(\d)$/)?.[1];
    const isOnStage = document.activeElement === stage.keys;
    if (ctrlKey || metaKey) {
      if (key === "Enter") return () => (isOnStage ? editor : stage).focus();
      if (key === "s" && !altKey) return () => notify("There is no need: work is saved as you go.");
    }

    // On a Mac, Option with a digit types a character, so Control stands in for it.
    const isMac = navigator.platform.startsWith("Mac");
    if (isMac ? !ctrlKey : !altKey || ctrlKey) return undefined;
    if (key === "PageUp" || key === "PageDown")
      return () => (files.step(key === "PageUp" ? -1 : 1), editor.focus());
    if (digit === "0") return () => editor.focus();

    const id = Object.entries(SHORTCUTS).find(([number]) => number === digit)?.[1];
    if (id) return () => element(id).click();
    return digit && !isOnStage ? () => stage.showTab(digit) : undefined;
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const action = document.querySelector("dialog[open]") ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
  addEventListener("keydown", press, true);
}

/**
 * The link's cart is a draft, so it replaces nothing.
 * @param {Library} library
 */
async function openLink(library) {
  if (!isShared(location.hash)) return;
  const files = await runJob("unpack", "shared.cart", await cartIn(location.hash));
  library.open(Object.assign(new Work("shared cart", files), { link: location.hash }));
}

async function main() {
  prepareWorkers(studioCore);
  const stage = new Stage();
  const editor = new Editor();

  const work = () => /** @type {Work} */ (library.current);
  const files = new FileList(work, editor);
  const tests = new Tests(work, editor.goTo.bind(editor), (input) => {
    stage.run(work(), input);
    stage.focus();
  });

  const library = new Library(builtinCarts(), (opened) => {
    opened.onChange = (changes, source) => {
      if (source !== stage) stage.change(changes);
      if (source !== editor) editor.follow(changes);
      files.draw();
    };
    stage.run(opened);
    editor.open(opened);
    tests.clear();
    stage.focus();
  });

  /** @type {(file: string, text: string) => void} */
  const useCode = (file, text) => {
    work().replace(new Map([[file, encode(text)]]));
    editor.show(file);
  };
  const manual = new Manual(manualPages(), useCode, (name) => library.openBuiltin(name));
  arrangePanes({
    tests: () => element("run-tests").focus(),
    manual: () => (manual.showAny(), manual.article.focus()),
  });
  onClick("start-tutorial", () => {
    if (element("manual").hidden) element("open-manual").click();
    manual.show("tutorial");
  });

  guardLeaving(stage);
  followTrouble(stage, editor);
  listenToShortcuts(stage, editor, files);
  offerDownloads(work, stage.host);
  acceptFiles(library);
  for (const box of document.querySelectorAll("dialog"))
    box.addEventListener("close", () => document.body.append(element("notice")));

  const followLink = guarded(() => openLink(library));
  addEventListener("hashchange", followLink);
  await library.recover();
  await followLink();
  if (!library.current) await library.openFirst();

  Object.assign(window, {
    dusk8: { frame: () => stage.host.status?.frame, input: () => stage.host.ask("input") },
  });

  // The first frame goes first, unless the cart has none.
  await new Promise((resolve) => {
    stage.host.running.then(resolve);
    editor.view.dom.addEventListener("focusin", resolve);
  });
  setReference(await runJob("reference"));
}

main().catch((error) => {
  notify(`The studio could not start. It needs a browser from 2023 or later. ${error}`, {
    isTrouble: true,
  });
  console.error(error);
});
