/** The leaderboard page: a game's rated players, best first. */

/** @import { PageContext } from "../shell/types.js" */

import { get } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { actionButton } from "../shell/forms.js";
import { gamesOffered, gameTabs, offeredGame } from "../shell/games.js";
import { programMark } from "../shell/marks.js";
import { setTitle } from "../shell/site.js";
import { me } from "../shell/storage.js";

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
  const more = actionButton("Show more", addPage);
  /** @type {string | null} */
  let cursor = null;

  async function addPage() {
    const { items, next } = await get(`/games/${game.id}/leaderboard`, { cursor }, signal);
    rows.append(...items.map(row));
    cursor = next;
    more.hidden = !next;
  }

  await addPage();
  setTitle("Leaderboard", game.title);
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      ["Rank", "Player", "Rating", "Games", "Wins"].map((words) => h("th", {}, words)),
    ),
  );
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "Leaderboards"),
    await gameTabs("#/leaderboards", game.id),
    h(
      "section",
      { class: "panel stack" },
      rows.rows.length
        ? h("table", { class: "ladder" }, head, rows)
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
function row({ rank, player, name, rating, games, wins, provisional, bot }) {
  const own = player === me()?.id;
  const tags = [own && "you", provisional && "provisional"];
  return h(
    "tr",
    { class: own && "own" },
    h("td", {}, rank),
    h(
      "th",
      { scope: "row" },
      h("bdi", {}, name),
      bot && [" ", programMark()],
      tags.map((words) => words && [" ", h("span", { class: "tag" }, words)]),
    ),
    h("td", {}, h("b", {}, rating)),
    h("td", {}, games),
    h("td", {}, wins),
  );
}
