/** Draws each check as a question with its result. */

/** @import { Check } from "./outcomes.js" */

import { h } from "../shell/dom.js";

/**
 * @typedef {object} Report The server's audit.
 * @property {boolean} ok
 * @property {Check[]} checks
 * @property {(string | null)[]} players
 * @property {{ranks: number[]} | null} result
 * @property {{checked: number, unchecked: number}} bots
 */

/** @type {Record<string, string>} */
const QUESTIONS = {
  commitment: "Did the server keep to its seed?",
  seed: "Was my own seed used?",
  chain: "Is the record whole and unchanged?",
  seal: "Did the server sign it?",
  key: "Is that key the server's?",
  signatures: "Are the players' signatures good?",
  bots: "Did the bots play only from what they could see?",
  receipts: "Does it agree with my receipts?",
  moves: "Was every deal and move by the rules?",
  clocks: "Was every timeout fair?",
  result: "Do the moves lead to this result?",
};

/**
 * @param {string} table
 * @param {Check[]} checks
 */
export function checkList(table, checks) {
  return h(
    "ul",
    { class: "rows checks" },
    checks.map((check) => verdict(table, check)),
  );
}

/**
 * @param {string} table
 * @param {Check} check
 */
function verdict(table, { name, ok, completed, n, detail, stored, expected }) {
  const [kind, words] = ok ? ["good", "✓ Yes"] : completed ? ["bad", "✗ No"] : ["", "Not checked"];
  return h(
    "li",
    { "data-check": name },
    h(
      "div",
      { class: "grow lines" },
      h("b", {}, QUESTIONS[name] ?? name),
      h(
        "span",
        { class: "muted" },
        detail,
        " ",
        n && h("a", { href: `#/tables/${table}/replay?at=${n}&seat=all` }, `See entry ${n}`),
      ),
      stored && h("small", {}, "Stored: ", h("code", {}, stored)),
      expected && h("small", {}, "Expected: ", h("code", {}, expected)),
    ),
    h("span", { class: ["tag", kind] }, words),
  );
}
