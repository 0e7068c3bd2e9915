// The code editor: CodeMirror, with a state for each of the work's text files.
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { StreamLanguage, bracketMatching, indentOnInput } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import * as view from "@codemirror/view";
import { element } from "../../host/dom.js";
import { encode, textOf } from "../files.js";
import { make, picture } from "../ui.js";
import { help } from "./help.js";
import { look } from "./look.js";
import { draggableNumbers } from "./numbers.js";

const { EditorView, keymap } = view;

const ROOM_BELOW = 90; // in pixels

/** Marks a change that the work has already. */
const fromWork = Annotation.define();

const FOR_TEXT = [
  look,
  view.lineNumbers(),
  view.highlightActiveLine(),
  view.highlightActiveLineGutter(),
  view.highlightSpecialChars(),
  view.drawSelection(),
  // Errors and help come up from below, and must not hide the line being typed.
  view.scrollPastEnd(),
  EditorView.scrollMargins.of(() => ({ bottom: ROOM_BELOW })),
  history(),
  search({ top: true }),
  highlightSelectionMatches(),
  lintGutter(),
  keymap.of([...searchKeymap, ...historyKeymap, ...defaultKeymap]),
  keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab]),
  // Esc frees Tab for two seconds, even when a completion that has yet to show takes the key.
  EditorView.domEventObservers({
    keydown: (event, view) => {
      if (event.key === "Escape") view.setTabFocusMode(2000);
    },
  }),
];

const FOR_LUA = [
  EditorView.lineWrapping,
  StreamLanguage.define(lua),
  draggableNumbers,
  help,
  bracketMatching(),
  closeBrackets(),
  keymap.of(closeBracketsKeymap),
  indentOnInput(),
];

// A completion that was pending in a Lua file still looks for its state after a change of file.
const FOR_OTHERS = autocompletion({ override: [] });

/**
 * @param {string} text
 * @returns {string} with line ends as CodeMirror has them
 */
const withNewlines = (text) => text.replace(/\r\n?/g, "\n");

/**
 * @param {string} old
 * @param {string} text
 * @returns {import("@codemirror/state").ChangeSpec} which leaves their common ends alone, and with
 *   them the cursor
 */
function difference(old, text) {
  const shorter = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === text[start]) start++;
  while (end < shorter - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

export class Editor {
  constructor() {
    this.view = new EditorView({ parent: element("editor") });
    /** @type {import("../work.js").Work | undefined} */
    this.work = undefined;
    this.file = "";
    /** @type {Map<string, EditorState>} of files that are not shown, with their undo histories */
    this.states = new Map();
    /** @type {Trouble | null} */
    this.trouble = null;
    this.onShow = () => {};
  }

  /** @param {import("../work.js").Work} work */
  open(work) {
    this.work = work;
    this.file = "";
    this.states.clear();
    this.show("main.lua");
  }

  /**
   * @param {string} file
   * @param {string} text
   */
  createState(file, text) {
    const extensions = [
      file.endsWith(".lua") ? FOR_LUA : FOR_OTHERS,
      FOR_TEXT,
      EditorView.contentAttributes.of({ "aria-label": file }),
      EditorView.updateListener.of((update) => this.afterUpdate(update)),
    ];
    return EditorState.create({ doc: text, extensions });
  }

  /** @param {view.ViewUpdate} update */
  afterUpdate({ docChanged, transactions, state }) {
    if (!docChanged || transactions.every((change) => change.annotation(fromWork))) return;

    const old = this.work?.files.get(this.file);
    const hasReturns = old?.[old.indexOf(10) - 1] === 13;
    const text = state.doc.sliceString(0, state.doc.length, hasReturns ? "\r\n" : "\n");
    this.work?.change(new Map([[this.file, encode(text)]]), this);
  }

  /** @param {string} file */
  show(file) {
    if (this.file && !element("editor").hidden) this.states.set(this.file, this.view.state);
    this.file = file;

    const content = this.work?.files.get(file) ?? new Uint8Array();
    const text = textOf(content);
    element("editor").hidden = text === undefined;
    element("preview").hidden = text !== undefined;

    if (text === undefined) {
      const isPicture = /\.png$/i.test(file);
      const note = isPicture
        ? "Draw on it in the Sprites tab, or drop a new one here."
        : "This file is not UTF-8 text.";
      const parts = isPicture ? [picture(content, file)] : [];
      element("preview").replaceChildren(make("p", {}, note), ...parts);
    } else {
      this.view.setState(this.states.get(file) ?? this.createState(file, text));
      this.takeText(text);
      this.mark(this.trouble);
    }
    this.onShow();
  }

  /** @param {string} text */
  takeText(text) {
    const [old, wanted] = [this.view.state.doc.toString(), withNewlines(text)];
    if (old !== wanted)
      this.view.dispatch({ changes: difference(old, wanted), annotations: fromWork.of(true) });
  }

  /** @param {Changes} changes that others have made to the work */
  follow(changes) {
    const content = changes.get(this.file);
    if (content === undefined) return;

    const text = content && textOf(content);
    if (content === null) this.show("main.lua");
    else if (typeof text === "string" && !element("editor").hidden) this.takeText(text);
    else this.show(this.file);
  }

  /** @param {number} number */
  lineAt(number) {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }

  /**
   * @param {string} file
   * @param {number} line
   */
  goTo(file, line) {
    if (!this.work?.files.has(file)) return;
    if (file !== this.file) this.show(file);

    const anchor = this.lineAt(line).from;
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
    this.focus();
  }

  /** @param {Trouble | null} trouble */
  mark(trouble) {
    this.trouble = trouble;
    /** @type {import("@codemirror/lint").Diagnostic[]} */
    const marks = [];
    if (trouble?.file === this.file && trouble.line > 0) {
      const { from, to, text } = this.lineAt(trouble.line);
      const indent = text.length - text.trimStart().length;
      marks.push({ from: from + indent, to, severity: "error", message: trouble.message });
    }
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  focus() {
    if (element("editor").hidden) element("preview").focus();
    else this.view.focus();
  }
}
