/** Draws a view's `state`, whatever its JSON shape. */

/** @import { Child } from "../shell/dom.js" */
/** @import { Seat } from "../shell/types.js" */

import { valueWords } from "../shell/action-words.js";
import { h } from "../shell/dom.js";
import { seatMark } from "../shell/marks.js";
import { spelled } from "../shell/words.js";

// More would not fit a phone.
const MOST_COLUMNS = 5;

/**
 * Draws an object as labelled rows, a list of scalars as tokens, a list of like objects as a table, and any other list
 * as numbered rows. A number in a field named `seat` is drawn as that seat's name.
 * @param {any} value
 * @param {Seat[]} seats
 * @param {string} [field] The name of the field that holds the value.
 * @returns {Child}
 */
export function drawValue(value, seats, field) {
  if (field === "seat" && Number.isInteger(value) && seats[value])
    return h("span", { class: "seat-name" }, seatMark(value), " ", h("bdi", {}, seats[value].name));
  if (isScalar(value)) return h("bdi", {}, value === null || value === "" ? "–" : valueWords(value));
  if (!Object.keys(value).length) return "none";
  const inline = isFlat(value);
  if (Array.isArray(value) && inline)
    return h(
      "ul",
      { class: "tokens" },
      value.map((item) => h("li", {}, h("bdi", {}, item === null ? "–" : valueWords(item)))),
    );
  if (Array.isArray(value) && isTabular(value)) return table(value, seats);
  const rows = Object.entries(value).map(([name, item]) =>
    h(
      "div",
      { class: !isFlat(item) && "nested" },
      h("dt", {}, spelled(name)),
      h("dd", {}, drawValue(item, seats, name)),
    ),
  );
  return h("dl", {}, rows);
}

/**
 * @param {Record<string, unknown>[]} rows
 * @param {Seat[]} seats
 */
function table(rows, seats) {
  const fields = Object.keys(rows[0]);
  // Rows are numbered, because an action may refer to one by its index.
  const numbered = !fields.includes("seat");
  const headings = [...(numbered ? ["#"] : []), ...fields].map((field) => h("th", { scope: "col" }, spelled(field)));
  const body = rows.map((row, index) =>
    h(
      "tr",
      {},
      numbered && h("th", { scope: "row" }, index),
      fields.map((field) => h("td", {}, drawValue(row[field], seats, field))),
    ),
  );
  return h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, body));
}

/** @param {unknown} value */
function isScalar(value) {
  return value === null || typeof value !== "object";
}

/** @param {unknown} value */
function isFlat(value) {
  return isScalar(value) || (Array.isArray(value) && value.every(isScalar));
}

/** @param {any[]} rows */
function isTabular(rows) {
  if (rows.some((row) => isScalar(row) || Array.isArray(row))) return false;
  const fields = Object.keys(rows[0]);
  const alike = rows.every((row) => JSON.stringify(Object.keys(row)) === JSON.stringify(fields));
  return alike && fields.length <= MOST_COLUMNS && rows.every((row) => Object.values(row).every(isFlat));
}
