// The code editor's colours, which page.css names.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const highlighting = HighlightStyle.define([
  { tag: tags.keyword, color: "#e8a0b4" },
  { tag: tags.comment, color: "#9a8fa6", fontStyle: "italic" },
  { tag: tags.string, color: "#a9cfa4" },
  { tag: tags.number, class: "number" },
  { tag: tags.standard(tags.variableName), color: "#8fc1e3" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%", color: "var(--bright)", backgroundColor: "var(--night)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--code)", lineHeight: "1.45" },
    ".cm-gutters": { backgroundColor: "var(--night)", color: "var(--soft)", border: "none" },
    ".cm-activeLine, .cm-activeLineGutter": { backgroundColor: "#20394f50" },
    "&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
      backgroundColor: "var(--shade)",
    },
    ".cm-panels, .cm-tooltip": { backgroundColor: "var(--panel)", color: "var(--bright)" },
    ".cm-tooltip": { border: "1px solid var(--shade)" },
    ".cm-panel.cm-search label, .cm-textfield, .cm-button": { fontSize: "13px" },
  },
  { dark: true },
);

export const look = [theme, syntaxHighlighting(highlighting)];
