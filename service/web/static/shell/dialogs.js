/** Modal dialogs. The browser traps focus in one, closes it on Escape, and then restores focus. */

/** @import { Child } from "./dom.js" */

import { h } from "./dom.js";

/**
 * @param {string} title
 * @param {...Child} contents
 */
export function openDialog(title, ...contents) {
  const close = h("button", { class: "quiet", "aria-label": "Close", onclick: () => dialog.close() }, "×");
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("header", {}, h("h2", {}, title), close),
    ...contents,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, yes) {
  const answers = h(
    "div",
    { class: "row end" },
    h("button", { autofocus: true, onclick: () => dialog.close() }, "Not now"),
    h("button", { class: "danger", onclick: () => dialog.close("yes") }, yes),
  );
  const dialog = openDialog(question, h("p", {}, consequence), answers);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
