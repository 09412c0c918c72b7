/** Draws a tournament's standings. */

/** @import { Standing, Tournament } from "./types.js" */

import { h } from "../shell/dom.js";
import { rankingRow, rankingTable } from "../shell/ranking.js";
import { counted } from "../shell/words.js";

/** @param {Tournament} tournament */
export function standingsPanel({ standings, status, seats }) {
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, status === "finished" ? "Final standings" : "Standings"),
    rankingTable(["Points", "Tie-break", "Wins"], h("tbody", {}, standings.map(row))),
    h(
      "p",
      { class: "muted" },
      h(
        "small",
        {},
        "A game gives 2 points for each player whom you beat, and 1 for each with whom you tie if you stayed to the end. ",
        `A bye gives ${counted(seats - 1, "point")}, and a void game none. Equal points go by the tie-break, which is `,
        "higher for points taken from players who did well, and then by wins.",
      ),
    ),
  );
}

/** @param {Standing} standing */
function row(standing) {
  const { points, tie_break, wins, games, withdrawn } = standing;
  const played = h("small", { class: "muted" }, counted(games, "game"));
  return rankingRow(standing, [points, tie_break, wins], withdrawn && "withdrawn", played);
}
