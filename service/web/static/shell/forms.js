/** Forms and buttons that call the API. Each sends one request at a time, and displays any refusal. */

/** @import { Child, Props } from "./dom.js" */

import { Refusal, report } from "./api.js";
import { h } from "./dom.js";
import { clearRefusals, showRefusal } from "./field-refusals.js";
import { bareName } from "./words.js";

const HOLDS_A_NAME = /^name(-\d+)?$/;

/**
 * A refusal is shown beside the control that `field-refusals.js` finds for it, or else at the end of the form. A control
 * named `name` or `name-N` holds a player's name, and is passed to `submit` without the "@" that people put before one.
 * @param {(typed: Record<string, string>, form: HTMLFormElement) => Promise<unknown>} submit
 * @param {...Child} contents
 */
export function form(submit, ...contents) {
  const element = h("form", { class: "stack" }, ...contents);
  const send = oneAtATime(async () => {
    clearRefusals(element);
    const typed = Object.fromEntries(
      [...new FormData(element)].map(([name, value]) => [
        name,
        HOLDS_A_NAME.test(name) ? bareName(`${value}`) : `${value}`,
      ]),
    );
    await submit(typed, element).catch((error) =>
      report(error, (sentence) =>
        showRefusal(element, error instanceof Refusal ? error.reasons : [{ path: null, sentence }]),
      ),
    );
  });
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event);
  });
  return element;
}

/**
 * @param {string} words
 * @param {() => Promise<unknown>} act
 * @param {Props} [props]
 */
export function actionButton(words, act, props = {}) {
  return h("button", { type: "button", key: words, onclick: oneAtATime(() => act().catch(report)), ...props }, words);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  return h("label", { class: "field" }, h("span", {}, label), control, hint && h("small", { class: "muted" }, hint));
}

/**
 * @param {Props} props
 * @param {(string | number)[][]} options Pairs of a value and its label.
 * @param {string | number} [chosen]
 */
export function select(props, options, chosen) {
  return h(
    "select",
    props,
    options.map(([value, words]) => h("option", { value, selected: `${value}` === `${chosen}` }, words)),
  );
}

/**
 * @param {string} name
 * @param {unknown} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(contents)], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {() => Promise<unknown>} act */
function oneAtATime(act) {
  /** @param {Event} event */
  return async (event) => {
    const control = /** @type {HTMLElement} */ (event.currentTarget);
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    try {
      await act();
    } finally {
      control.ariaBusy = null;
    }
  };
}
