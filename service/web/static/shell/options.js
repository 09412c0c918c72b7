/** The form fields for a game's options. */

/** @import { Offered, Option, OptionValue } from "./types.js" */

import { valueWords } from "./action-words.js";
import { h } from "./dom.js";
import { field, select } from "./forms.js";
import { spelled } from "./words.js";

/**
 * A number box, a checkbox or a menu. An option whose default is null can be left for the server to fill in.
 * @param {string} id
 * @param {Option} option
 */
export function optionField(id, option) {
  const { type, default: value, minimum: min, maximum: max, description } = option;
  const [name, label, hint] = [`option-${id}`, spelled(id), description || null];
  if (type === "integer")
    return field(label, h("input", { type: "number", name, value, min, max, placeholder: "Default" }), hint);
  if (isCheckbox(option)) {
    const words = h("span", { class: "field" }, h("span", {}, label), hint && h("small", { class: "muted" }, hint));
    return h("label", { class: "inline tick" }, h("input", { type: "checkbox", name, checked: value }), words);
  }
  const choices = (option.choices ?? [true, false]).map((each) => [JSON.stringify(each), spelled(valueWords(each))]);
  const menu = value === null ? [["", "Default"], ...choices] : choices;
  return field(label, select({ name }, menu, JSON.stringify(value)), hint);
}

/**
 * Puts a value in the field that `optionField` drew.
 * @param {HTMLFormElement} form
 * @param {string} id
 * @param {Option} option
 * @param {OptionValue} value
 */
export function setOption(form, id, option, value) {
  const control = /** @type {HTMLInputElement} */ (form.elements.namedItem(`option-${id}`));
  if (isCheckbox(option)) control.checked = value === true;
  else control.value = value === null ? "" : JSON.stringify(value);
}

/**
 * The `options` of a new table, from the values of the form's fields.
 * @param {Offered} game
 * @param {Record<string, string>} typed
 */
export function chosenOptions(game, typed) {
  const chosen = Object.entries(game.options).flatMap(([id, option]) => {
    const value = typed[`option-${id}`];
    if (isCheckbox(option)) return [[id, value !== undefined]];
    return value ? [[id, option.type === "integer" ? Number(value) : JSON.parse(value)]] : [];
  });
  return Object.fromEntries(chosen);
}

/** @param {Option} option */
function isCheckbox(option) {
  return option.type === "boolean" && option.default !== null;
}
