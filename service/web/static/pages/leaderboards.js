/** The leaderboard page: a game's rated players, best first. */

/** @import { PageContext } from "../shell/types.js" */

import { h } from "../shell/dom.js";
import { gamesOffered, gameTabs, offeredGame } from "../shell/games.js";
import { loadInPages } from "../shell/paging.js";
import { rankingRow, rankingTable } from "../shell/ranking.js";
import { setTitle } from "../shell/site.js";

/**
 * @typedef {{
 *   rank: number, player: string, name: string, rating: number, games: number, wins: number, provisional: boolean,
 *   bot: boolean
 * }} Leader
 */

/** @param {PageContext} context */
export async function page({ parts: [id], signal }) {
  const game = id ? await offeredGame(id) : (await gamesOffered())[0];
  const rows = h("tbody");
  const add = (/** @type {Leader[]} */ leaders) => rows.append(...leaders.map(row));
  const more = await loadInPages(`/games/${game.id}/leaderboard`, {}, add, signal);
  setTitle("Leaderboard", game.title);
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "Leaderboards"),
    await gameTabs("#/leaderboards", game.id),
    h(
      "section",
      { class: "panel stack" },
      rows.rows.length
        ? rankingTable(["Rating", "Games", "Wins"], rows)
        : h("p", {}, `Nobody has finished a rated game of ${game.title} yet.`),
      more,
    ),
    h(
      "p",
      { class: "muted" },
      "Everyone starts at 1000, and is provisional and listed last until they have played three different people. ",
      "A game counts if its table is rated and no bot was given a seat. Leaving a game never gains, and nobody gains ",
      "from one that ends before everyone has moved. ",
      h("a", { href: `#/new/${game.id}` }, "Open a table"),
      ".",
    ),
  );
}

/** @param {Leader} leader */
function row(leader) {
  const { rating, games, wins, provisional } = leader;
  return rankingRow(leader, [rating, games, wins], provisional && "provisional");
}
