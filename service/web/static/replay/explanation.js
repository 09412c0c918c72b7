/** The dialog that explains one entry: who moved, by what deadline, and what else was legal. */

/** @import { Action, Game } from "../shell/types.js" */

import { actionWords } from "../shell/action-words.js";
import { get } from "../shell/api.js";
import { openDialog } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { moment } from "../shell/time.js";
import { counted } from "../shell/words.js";

/**
 * @typedef {{opened_at: string, deadline: string | null, alternatives: Action[], exhaustive: boolean}} ExplainedDecision
 * @typedef {{name: string, timeouts: number, decision: ExplainedDecision | null}} ExplainedSeat
 * @typedef {{at: string, text: string, action: Action | null, happened: string[], seats: ExplainedSeat[]}} Explanation
 */

const ALTERNATIVES_LISTED = 20;

/**
 * @param {string} table
 * @param {number} n
 * @param {Game} game
 */
export async function explain(table, n, game) {
  /** @type {Explanation} */
  const { at, text, action, happened, seats } = await get(`/tables/${table}/entries/${n}/explanation`);
  const reword = game.reword ?? String;
  openDialog(
    `Entry ${n}`,
    h(
      "div",
      { class: "prose" },
      h("p", {}, h("b", {}, text), " ", h("span", { class: "muted" }, moment(at, "medium"))),
      action && h("p", {}, `The move: ${reword(actionWords(action))}.`),
      h(
        "ul",
        {},
        happened.map((sentence) => h("li", {}, reword(sentence))),
      ),
      seats.map(
        ({ name, timeouts, decision }) =>
          decision && [
            h("h3", {}, "What ", h("bdi", {}, name), " faced"),
            ...describeDecision(decision, timeouts, reword),
          ],
      ),
    ),
  );
}

/**
 * @param {ExplainedDecision} decision
 * @param {number} timeouts
 * @param {(text: string) => string} reword
 */
function describeDecision({ opened_at, deadline, alternatives, exhaustive }, timeouts, reword) {
  const unlisted = alternatives.length - ALTERNATIVES_LISTED;
  return [
    h(
      "p",
      {},
      ["Asked at ", moment(opened_at, "medium")],
      deadline ? [", with until ", moment(deadline, "medium"), " to answer."] : ", with no deadline.",
      timeouts > 0 && ` They had had ${counted(timeouts, "timeout")} in a row.`,
    ),
    h("p", {}, alternatives.length ? "Other legal moves:" : "No other move was legal."),
    h(
      "ul",
      {},
      alternatives.slice(0, ALTERNATIVES_LISTED).map((action) => h("li", {}, reword(actionWords(action)))),
      unlisted > 0 && h("li", {}, `${exhaustive ? "" : "At least "}${unlisted} more`),
    ),
  ];
}
