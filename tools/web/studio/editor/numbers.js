// Dragging a number in the code sideways changes it, and so do Ctrl+Up and Ctrl+Down.
import { isolateHistory } from "@codemirror/commands";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

const PIXELS_PER_STEP = 6;

/**
 * A minus is the number's own only where nothing stands before it to be taken from.
 * @param {import("@codemirror/state").EditorState} state
 * @param {number} position
 * @returns {{ from: number, text: string } | undefined}
 */
function numberAt(state, position) {
  const line = state.doc.lineAt(position);
  const numbers = /(?:(?<=(?:^|[=(,{[<>*/+%^]|\breturn)\s*)-)?(?<![\w.])\d*\.?\d+(?![\w.])/g;
  for (const { index, 0: text } of line.text.matchAll(numbers)) {
    const from = line.from + index;
    if (from <= position && position <= from + text.length) return { from, text };
  }
  return undefined;
}

/**
 * A step is one of the last digit, so 1.5 moves by tenths and an integer stays one.
 * @param {import("@codemirror/state").EditorState} state
 * @param {{ from: number, text: string }} number
 * @param {number} steps
 * @returns {string}
 */
function stepped(state, { from, text }, steps) {
  const decimals = text.split(".")[1]?.length ?? 0;
  const value = (Math.round(Number(text) * 10 ** decimals) + steps) / 10 ** decimals;
  // Two minuses would begin a comment.
  const gap = value < 0 && state.sliceDoc(from - 1, from) === "-" ? " " : "";
  return gap + value.toFixed(decimals);
}

/**
 * @param {number} steps
 * @returns {import("@codemirror/view").Command}
 */
function nudge(steps) {
  return (view) => {
    const number = numberAt(view.state, view.state.selection.main.head);
    if (!number) return false;

    const { from, text } = number;
    const insert = stepped(view.state, number, steps);
    const selection = { anchor: from + insert.length };
    view.dispatch({ changes: { from, to: from + text.length, insert }, selection });
    return true;
  };
}

/**
 * @param {MouseEvent} press
 * @param {EditorView} view
 */
function drag(press, view) {
  const isPlain = press.button === 0 && press.detail === 1 && !press.shiftKey;
  const isOnNumber = /** @type {Element} */ (press.target).closest(".number");
  const position = view.posAtCoords(press, false);
  const number = isPlain && isOnNumber ? numberAt(view.state, position) : undefined;
  if (!number) return false;

  view.focus();
  view.dispatch({ selection: { anchor: position } });
  const { from, text } = number;
  let shown = text;

  /** @type {(insert: string, isFinal?: boolean) => void} */
  const show = (insert, isFinal = false) => {
    if (insert === shown || view.state.sliceDoc(from, from + shown.length) !== shown) return;
    const changes = { from, to: from + shown.length, insert };
    const annotations = isFinal ? isolateHistory.of("full") : Transaction.addToHistory.of(false);
    view.dispatch({ changes, annotations });
    shown = insert;
  };

  /** @param {MouseEvent} event */
  const move = (event) => {
    const steps = Math.trunc((event.clientX - press.clientX) / PIXELS_PER_STEP);
    show(steps === 0 ? text : stepped(view.state, number, steps));
  };

  // The whole drag is one step to undo.
  const release = () => {
    removeEventListener("mousemove", move);
    const last = shown;
    show(text);
    show(last, true);
  };

  addEventListener("mousemove", move);
  addEventListener("mouseup", release, { once: true });
  return true;
}

export const draggableNumbers = [
  EditorView.domEventHandlers({ mousedown: drag }),
  keymap.of([
    { key: "Mod-ArrowUp", run: nudge(1) },
    { key: "Mod-ArrowDown", run: nudge(-1) },
  ]),
];
