/** Draws a table of ranked players, for a leaderboard or a tournament's standings. */

/** @import { Child } from "./dom.js" */

import { h } from "./dom.js";
import { programMark } from "./marks.js";
import { me } from "./storage.js";

/**
 * @param {string[]} figures The headings of the columns after the rank and the player.
 * @param {HTMLTableSectionElement} body
 */
export function rankingTable(figures, body) {
  const headings = ["Rank", "Player", ...figures].map((words) => h("th", { scope: "col" }, words));
  return h("table", { class: "ranking" }, h("thead", {}, h("tr", {}, headings)), body);
}

/**
 * @param {{rank: number, player: string, name: string, bot: boolean}} ranked
 * @param {number[]} figures The first is the one that the rank follows from.
 * @param {string | false} tag
 * @param {Child} [note] Shown below the name.
 */
export function rankingRow({ rank, player, name, bot }, [first, ...others], tag, note) {
  const own = player === me()?.id;
  const tags = [own && "you", tag].map((words) => words && [" ", h("span", { class: "tag" }, words)]);
  return h(
    "tr",
    { class: own && "own" },
    h("td", {}, rank),
    h("th", { scope: "row" }, h("bdi", {}, name), bot && [" ", programMark()], tags, note),
    h("td", {}, h("b", {}, first)),
    others.map((figure) => h("td", {}, figure)),
  );
}
