/** Describes any game's actions in words. */

/** @import { Action } from "./types.js" */

import { spelled } from "./words.js";

/**
 * `{"type": "bid", "count": 2, "face": 5}` as "Bid count 2; face 5".
 * @param {Action} action
 */
export function actionWords(action) {
  return `${spelled(action.type)} ${fieldWords(action)}`.trim();
}

/**
 * An action's fields in words, without empty lists. A field is named unless it is the only one and its value is clear.
 * @param {Action} action
 */
export function fieldWords({ type: _, ...fields }) {
  const several = Object.keys(fields).length > 1;
  return Object.entries(fields)
    .filter(([, value]) => !Array.isArray(value) || value.length > 0)
    .map(([name, value]) => {
      const named = several || value === null || typeof value === "boolean";
      return `${named ? `${name} ` : ""}${valueWords(value)}`.replaceAll("_", " ");
    })
    .join("; ");
}

/**
 * The value of an option or of an action's field, in words.
 * @param {unknown} value
 * @returns {string}
 */
export function valueWords(value) {
  if (Array.isArray(value))
    return value.map((item) => (Array.isArray(item) ? `(${valueWords(item)})` : valueWords(item))).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return `${value ?? "none"}`;
}
