// Completion and help, from the console's API table.
import { autocompletion, completeAnyWord, ifNotIn } from "@codemirror/autocomplete";
import { StateField } from "@codemirror/state";
import { hoverTooltip, showPanel } from "@codemirror/view";
import { make } from "../ui.js";

const KEYWORDS = `and break do else elseif end false for function goto if in local nil not or repeat
  return then true until while assert error ipairs pairs pcall require select setmetatable tonumber
  tostring type coroutine math string table utf8`.split(/\s+/);

const LIBRARIES = {
  coroutine: "close create resume running status wrap yield",
  math: "abs atan ceil cos exp floor fmod huge log max min pi random sin sqrt tan tointeger",
  string: "byte char find format gmatch gsub len lower match rep reverse sub upper",
  table: "concat insert move pack remove sort unpack",
};

/** A name as it is typed: "circFill", or "input", "." and "left". */
const NAME = /(?:(\w*)([.:]))?(\w*)$/;

/** @type {Entry[]} */
let entries = [];

/** @param {Entry[]} reference */
export function setReference(reference) {
  entries = reference;
}

/** @param {string} name */
function split(name) {
  const [, owner = "", separator = "", member] = name.match(NAME) ?? [];
  return { owner, separator, member };
}

/**
 * Variables have no types here, so `cells:` offers every method, but `input.` only an Input's fields.
 * @param {string} typed
 * @returns {Entry[]}
 */
function entriesAfter(typed) {
  const { owner, separator } = split(typed);
  const alike = entries.filter(({ name }) => split(name).separator === separator);
  const exact = alike.filter(({ name }) => split(name).owner === owner);
  const named = alike.filter(({ name }) => split(name).owner.toLowerCase() === owner.toLowerCase());

  if (exact.length > 0) return exact;
  if (named.length > 0) return named.filter(({ type }) => separator === ":" || type[0] !== "(");
  return separator === ":" ? alike : [];
}

/**
 * @param {string} typed
 * @returns {Entry | undefined}
 */
function entryFor(typed) {
  const { member } = split(typed);
  return entriesAfter(typed).find(({ name }) => split(name).member === member);
}

/** @param {Entry} entry */
function heading({ name, type }) {
  const forms = type.split("\n").map((form) => name + (form[0] === "(" ? form : `: ${form}`));
  return make("code", {}, forms.join("\n"));
}

/** @param {Entry} entry */
function describe(entry) {
  const words = entry.summary.split("`").map((part, i) => (i % 2 ? make("code", {}, part) : part));
  const example = entry.example ? [make("pre", {}, entry.example)] : [];
  return make("div", { className: "entry" }, heading(entry), make("p", {}, ...words), ...example);
}

/** @type {import("@codemirror/autocomplete").CompletionSource} */
async function complete(context) {
  const typed = context.matchBefore(/(\w*[.:])?\w*/)?.text ?? "";
  const { owner, separator, member } = split(typed);
  const isDots = context.matchBefore(/\.\.\w*/) && !member;
  if ((!typed && !context.explicit) || /^\d/.test(typed) || isDots) return null;

  /** @type {import("@codemirror/autocomplete").Completion[]} */
  const options = entriesAfter(typed).map((entry) => ({
    label: split(entry.name).member,
    type: entry.type[0] === "(" ? "function" : "property",
    detail: split(entry.name).owner,
    info: () => describe(entry),
    boost: 1,
  }));

  const library = Object.entries(LIBRARIES)
    .find(([name]) => name === owner)?.[1]
    .split(" ");
  const tables = entries.filter(({ name, type }) => name.includes(".") && type[0] === "(");
  const words = separator ? library : [...KEYWORDS, ...tables.map(({ name }) => split(name).owner)];
  const isKnown = separator && (options.length > 0 || library);
  const inFile = isKnown || !member ? [] : ((await completeAnyWord(context))?.options ?? []);
  for (const label of new Set([...(words ?? []), ...inFile.map((option) => option.label)]))
    if (!options.some((option) => option.label === label)) options.push({ label });

  // A list would take the Enter or the arrow that follows a whole word, such as "then" or "end".
  if (!context.explicit && options.some(({ label }) => label === member)) return null;
  return { from: context.pos - member.length, options };
}

const hover = hoverTooltip(({ state }, position) => {
  const word = state.wordAt(position);
  const entry = word && entryFor(state.sliceDoc(state.doc.lineAt(position).from, word.to));
  if (!word || !entry) return null;
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom: describe(entry) }) };
});

/**
 * @param {import("@codemirror/state").EditorState} state
 * @returns {Entry | undefined} that of the name at the cursor, or else of the call around it
 */
function entryAtCursor(state) {
  const { head } = state.selection.main;
  let before = state.sliceDoc(state.doc.lineAt(head).from, state.wordAt(head)?.to ?? head);
  const named = entryFor(before);
  if (named) return named;

  for (const closed = /\([^()]*\)/; closed.test(before);) before = before.replace(closed, " ");
  return before.includes("(") ? entryFor(before.slice(0, before.lastIndexOf("("))) : undefined;
}

/** A line under the code, which needs no mouse. */
const cursorHelp = StateField.define({
  create: entryAtCursor,
  update: (_, { state }) => entryAtCursor(state),
  provide: (field) =>
    showPanel.from(field, (entry) => {
      if (!entry) return null;
      const [sentence] = entry.summary.replace(/`/g, "").split(/(?<=\.)\s/);
      return () => ({ dom: make("div", { className: "entry" }, heading(entry), ` ${sentence}`) });
    }),
});

export const help = [
  autocompletion({ override: [ifNotIn(["comment", "string"], complete)], icons: false }),
  hover,
  cursorHelp,
];
