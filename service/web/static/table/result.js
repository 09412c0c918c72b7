/** Draws a table's result. A ruling that overturns it comes first, and the result as it was played stays below. */

/** @import { Child } from "../shell/dom.js" */
/** @import { Result, Ruling, View } from "../shell/types.js" */

import { h } from "../shell/dom.js";
import { loadedGame } from "../shell/games.js";
import { seatMark } from "../shell/marks.js";
import { isAbandoned, whoWon } from "../shell/terms.js";
import { moment } from "../shell/time.js";
import { ordinal } from "../shell/words.js";

export const VERDICTS = {
  dismissed: "The dispute is dismissed",
  stands: "The result stands",
  void: "The game is void",
  replaced: "The result is replaced",
};

/** @type {Record<string, string>} */
const REASONS = { played_out: "", draw: "", resigned: " by resignation", forfeited: " on time" };
const ENDED_EARLY = "It ended before everyone had moved, so nobody gains rating or a win on the leaderboard.";

/**
 * @param {View} view
 * @param {...Child} more
 */
export function resultPanel(view, ...more) {
  const { result, ruling } = view;
  const overturned = ruling?.verdict === "void" || ruling?.verdict === "replaced";
  const outcome = result ? headline(view, result) : "This table was cancelled";
  const played = h(
    "div",
    { class: "stack" },
    overturned ? h("h3", { class: "muted" }, `Before the ruling: ${outcome}`) : h("h2", {}, outcome),
    result && standings(view, result),
    view.rated && view.ended_early && h("p", { class: "muted" }, ENDED_EARLY),
  );
  return h(
    "section",
    { class: "result panel", "aria-label": "Result", key: "result", tabindex: -1 },
    overturned
      ? [h("div", { class: "stack" }, h("h2", {}, ruledHeadline(view, ruling)), rulingNote(view, ruling)), played]
      : [played, ruling && rulingNote(view, ruling)],
    h("div", { class: "stack" }, ...more),
  );
}

/**
 * @param {View} view
 * @param {Ruling} ruling
 */
function ruledHeadline(view, { result }) {
  return result ? `${whoWon(view, result)}, by the operator's ruling` : "The operator ruled this game void";
}

/**
 * @param {Pick<View, "seats">} view
 * @param {Ruling} ruling
 */
function rulingNote(view, { verdict, result, reason, at }) {
  return h(
    "div",
    { class: "ruling stack" },
    h("h3", {}, `Ruling in force: ${VERDICTS[verdict].toLowerCase()}`),
    reason && h("p", { dir: "auto" }, reason),
    result && standings(view, result),
    h("small", { class: "muted" }, "By the operator, ", moment(at)),
  );
}

/**
 * @param {View} view
 * @param {Result} result
 */
function headline(view, result) {
  if (isAbandoned(view, result)) return `${whoWon(view, result)}: everyone left the game`;
  return whoWon(view, result) + (REASONS[result.reason] ?? ` by ${result.reason.replaceAll("_", " ")}`);
}

/**
 * @param {Pick<View, "seats"> & {game?: string}} view
 * @param {Result} result
 */
function standings({ seats, game }, result) {
  const { ranks, scores } = result;
  const { resultLabel = "Score", resultWords } = loadedGame(game) ?? {};
  const ranked = !isAbandoned({ seats }, result);
  const columns = [ranked && "Place", "Player", resultLabel];
  const head = columns.map((column) => column && h("th", { scope: "col" }, column));
  const rows = seats
    .toSorted((a, b) => ranks[a.seat] - ranks[b.seat])
    .map(({ seat, name, departed }) =>
      h(
        "tr",
        {},
        ranked && h("td", { class: "muted" }, ordinal(ranks[seat])),
        h(
          "th",
          { scope: "row" },
          seatMark(seat),
          " ",
          h("bdi", {}, name),
          " ",
          departed && h("span", { class: "tag" }, departed),
        ),
        scores && h("td", {}, resultWords?.(scores[seat]) ?? [scores[seat]].flat().join(" · ")),
      ),
    );
  return h("table", { class: "standings" }, scores && h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
}
