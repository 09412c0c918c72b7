/** The dialog that explains one entry: who moved, by what deadline, and what else was legal. */

/** @import { Action, Game } from "../shell/types.js" */

import { actionWords } from "../shell/action-words.js";
import { get } from "../shell/api.js";
import { openDialog } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { ownPublicKey } from "../shell/signing.js";
import { moment, withLocalTimes } from "../shell/time.js";
import { counted } from "../shell/words.js";

/**
 * @typedef {{opened_at: string, deadline: string | null, alternatives: Action[], exhaustive: boolean}} ExplainedDecision
 * @typedef {{name: string, timeouts: number, away_until: string | null, decision: ExplainedDecision | null}} ExplainedSeat
 * @typedef {{key: string, seen: number, good: boolean, signed_join: boolean}} Signer
 * @typedef {{seen: number, steps: Action[][], forced: boolean, step: number | null}} PlanRun
 * @typedef {{maker: string | null, same: boolean | null, action: Action | null}} BotRun
 * @typedef {{
 *   at: string, type: string, by: string | null, text: string, action: Action | null, happened: string[],
 *   seats: ExplainedSeat[], signed: Signer | null, bot: BotRun | null, plan: PlanRun | null
 * }} Explanation
 */

const ALTERNATIVES_LISTED = 20;

/**
 * @param {string} table
 * @param {number} n
 * @param {Game} game
 */
export async function explain(table, n, game) {
  /** @type {Explanation} */
  const { at, type, by, text, action, happened, seats, signed, bot, plan } = await get(
    `/tables/${table}/entries/${n}/explanation`,
  );
  const ownKey = await ownPublicKey();
  const byPlayer = by === "player" || by === "plan" || type === "joined" || type === "resigned";
  const reword = game.reword ?? String;
  openDialog(
    `Entry ${n}`,
    h(
      "div",
      { class: "prose" },
      h("p", {}, h("b", {}, withLocalTimes(text)), " ", h("span", { class: "muted" }, moment(at, "medium"))),
      action && h("p", {}, `The move: ${reword(actionWords(action))}.`),
      plan && h("p", {}, describePlan(plan, reword)),
      (signed || byPlayer) && h("p", {}, describeSigner(plan ? "The plan" : "It", signed, ownKey)),
      bot && h("p", {}, describeBot(bot, reword)),
      h(
        "ul",
        {},
        happened.map((sentence) => h("li", {}, reword(sentence))),
      ),
      seats.map(
        ({ name, timeouts, away_until, decision }) =>
          decision && [
            h("h3", {}, "What ", h("bdi", {}, name), " faced"),
            describeTiming(decision, timeouts, away_until),
            ...describeAlternatives(decision, by !== null, reword),
          ],
      ),
    ),
  );
}

/**
 * @param {PlanRun} plan
 * @param {(text: string) => string} reword
 */
function describePlan({ seen, steps, step }, reword) {
  const choices = (step === null ? [] : (steps[step] ?? [])).map((action) => reword(actionWords(action)));
  const how =
    step === null
      ? "It was to play any move that was the only legal one."
      : `This is step ${step + 1} of ${steps.length}: ${choices.join(", or else ")}.`;
  return `The player set a plan after entry ${seen}, which made this move. ${how} That the plan had not been withdrawn rests on the server's word.`;
}

/**
 * @param {string} subject
 * @param {Signer | null} signed
 * @param {string | undefined} ownKey
 */
function describeSigner(subject, signed, ownKey) {
  if (!signed) return `${subject} is not signed, so that the player sent it rests on the server's word.`;
  const { key, seen, good, signed_join } = signed;
  if (!good) return h("b", { class: "refusal" }, "✗ The server finds that its signature is false.");
  const other = signed_join ? "the key that took this seat" : "another key than the one that took this seat";
  const signer = key === ownKey ? "your key on this device" : other;
  return [
    `The server says that ${subject.toLowerCase()} is signed by ${signer}, after seeing entry ${seen}: `,
    h("code", {}, key),
  ];
}

/**
 * @param {BotRun} bot
 * @param {(text: string) => string} reword
 */
function describeBot({ maker, same, action }, reword) {
  if (!maker) return "A bot chose it. The entry does not say which, so it cannot be run again.";
  const made = ["The bot ", h("code", {}, maker), " chose it. "];
  if (!action) return [...made, "The server cannot run that bot again."];
  if (same) return [...made, "The server ran it again on what that seat could see, and got the same move."];
  return [...made, h("b", { class: "refusal" }, `✗ Run again, it gives another move: ${reword(actionWords(action))}.`)];
}

/**
 * @param {ExplainedDecision} decision
 * @param {number} timeouts
 * @param {string | null} awayUntil
 */
function describeTiming({ opened_at, deadline }, timeouts, awayUntil) {
  return h(
    "p",
    {},
    ["Asked at ", moment(opened_at, "medium")],
    deadline ? [", with until ", moment(deadline, "medium"), " to answer."] : ", with no deadline.",
    awayUntil && [" That includes time off until ", moment(awayUntil, "medium"), "."],
    timeouts > 0 && ` They had had ${counted(timeouts, "timeout")} in a row.`,
  );
}

/**
 * @param {ExplainedDecision} decision
 * @param {boolean} moved Whether the entry is the move that answered the decision.
 * @param {(text: string) => string} reword
 */
function describeAlternatives({ alternatives, exhaustive }, moved, reword) {
  if (!alternatives.length)
    return [h("p", {}, exhaustive ? "No other move was legal." : "Other moves were legal, too many to list.")];
  const listed = alternatives.slice(0, ALTERNATIVES_LISTED).map((action) => reword(actionWords(action)));
  const unlisted = alternatives.length - listed.length;
  if (!exhaustive) listed.push("Others, too many to list");
  else if (unlisted) listed.push(`${unlisted} more`);
  return [
    h("p", {}, moved ? "Other legal moves:" : "Legal moves:"),
    h(
      "ul",
      {},
      listed.map((words) => h("li", {}, words)),
    ),
  ];
}
