// Making elements, and the page's ways of telling and asking. Text only ever goes in as text.
import { element } from "../host/dom.js";

const NOTICE_SECONDS = 8;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {() => unknown} action whose failure is shown
 * @returns {() => Promise<void>}
 */
export function guarded(action) {
  return async () => {
    try {
      await action();
    } catch (error) {
      notify(error instanceof Error ? error.message : String(error), { isTrouble: true });
    }
  };
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Partial<HTMLButtonElement>} properties
 */
export function button(label, action, properties = {}) {
  return make("button", { type: "button", onclick: guarded(action), ...properties }, label);
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  element(id).addEventListener("click", guarded(action));
}

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (element(id));

let noticeTimer = 0;

/**
 * Trouble stays until it is dismissed.
 * @param {string} text
 * @param {{ isTrouble?: boolean, undo?: () => unknown }} options
 */
export function notify(text, { isTrouble = false, undo } = {}) {
  const notice = element("notice");
  const hide = () => notice.replaceChildren();

  // A dialog would cover it, and keep the keyboard from it.
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
  notice.className = isTrouble ? "trouble" : "";
  notice.replaceChildren(make("span", {}, text));
  if (undo) notice.append(button("Undo", () => (hide(), undo())));
  notice.append(button("×", hide, { ariaLabel: "Dismiss" }));

  clearTimeout(noticeTimer);
  if (!isTrouble && !undo) noticeTimer = window.setTimeout(hide, NOTICE_SECONDS * 1000);
}

/**
 * @param {string} question
 * @param {string[]} choices the first is what Enter chooses
 * @param {string} [suggestion] if given, there is a line to type in
 * @returns {Promise<{ choice: string, text: string } | undefined>} nothing if it was cancelled
 */
export function ask(question, choices, suggestion) {
  const line = make("input", { value: suggestion ?? "", required: true, spellcheck: false });
  const buttons = choices.map((choice) => make("button", { value: choice }, choice));
  const cancel = make("button", { value: "", formNoValidate: true }, "Cancel");
  const label = make("label", {}, question, ...(suggestion === undefined ? [] : [line]));
  const form = make("form", { method: "dialog" }, label, make("menu", {}, ...buttons, cancel));
  const box = make("dialog", { ariaLabel: question, className: "question" }, form);

  document.body.append(box);
  box.showModal();
  line.setSelectionRange(0, line.value.replace(/\.\w+$/, "").length);

  return new Promise((resolve) => {
    box.addEventListener("close", () => {
      document.body.append(element("notice"));
      box.remove();
      resolve(box.returnValue ? { choice: box.returnValue, text: line.value.trim() } : undefined);
    });
  });
}

/**
 * @param {Bytes} png
 * @param {string} alt
 */
export function picture(png, alt) {
  const src = URL.createObjectURL(new Blob([png], { type: "image/png" }));
  return make("img", { src, alt, onload: () => URL.revokeObjectURL(src) });
}
