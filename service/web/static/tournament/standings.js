/** Draws a tournament's standings. */

/** @import { Standing, Tournament } from "./types.js" */

import { h } from "../shell/dom.js";
import { programMark } from "../shell/marks.js";
import { me } from "../shell/storage.js";
import { counted } from "../shell/words.js";

const COLUMNS = ["Rank", "Player", "Points", "Tie-break", "Wins"];

/** @param {Tournament} tournament */
export function standingsPanel({ standings, status, seats }) {
  const head = COLUMNS.map((words) => h("th", { scope: "col" }, words));
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, status === "finished" ? "Final standings" : "Standings"),
    h("table", { class: "ladder" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, standings.map(row))),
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
function row({ player, name, bot, rank, points, tie_break, wins, games, withdrawn }) {
  const own = player === me()?.id;
  return h(
    "tr",
    { class: own && "own" },
    h("td", {}, rank),
    h(
      "th",
      { scope: "row" },
      h("bdi", {}, name),
      bot && [" ", programMark()],
      [own && "you", withdrawn && "withdrawn"].map((words) => words && [" ", h("span", { class: "tag" }, words)]),
      h("small", { class: "muted" }, counted(games, "game")),
    ),
    h("td", {}, h("b", {}, points)),
    h("td", {}, tie_break),
    h("td", {}, wins),
  );
}
