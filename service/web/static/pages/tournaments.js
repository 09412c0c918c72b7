/** The list of tournaments: the player's own, and the public ones. */

/** @import { PageContext } from "../shell/types.js" */
/** @import { TournamentSummary } from "../tournament/types.js" */

import { h } from "../shell/dom.js";
import { titleOf } from "../shell/games.js";
import { loadInPages } from "../shell/paging.js";
import { setTitle } from "../shell/site.js";
import { me } from "../shell/storage.js";
import { outline, statusTag } from "../tournament/words.js";

const PAGE = 20;

/** @param {PageContext} context */
export async function page({ signal }) {
  setTitle("Tournaments");
  const lists = await Promise.all([
    me() && list("My tournaments", "/me/tournaments", "You have not entered or organised any.", signal),
    list("Public tournaments", "/tournaments", "There are none yet.", signal),
  ]);
  return h(
    "div",
    { class: "narrow stack tournament" },
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "Tournaments"),
      h("a", { class: "button", href: "#/tournaments/new" }, "New tournament"),
    ),
    lists,
  );
}

/**
 * @param {string} title
 * @param {string} path
 * @param {string} none
 * @param {AbortSignal} signal
 */
async function list(title, path, none, signal) {
  const rows = h("ul", { class: "rows" });
  const add = async (/** @type {TournamentSummary[]} */ items) => rows.append(...(await Promise.all(items.map(row))));
  const more = await loadInPages(path, { limit: PAGE }, add, signal);
  return h(
    "section",
    { class: "panel stack", "aria-label": title },
    h("h2", {}, title),
    rows.children.length ? rows : h("p", { class: "muted" }, none),
    more,
  );
}

/** @param {TournamentSummary} tournament */
async function row(tournament) {
  return h(
    "li",
    {},
    h(
      "span",
      { class: "grow lines" },
      h("a", { href: `#/tournaments/${tournament.id}` }, h("b", {}, h("bdi", {}, tournament.name))),
      h("small", { class: "muted" }, outline(tournament, await titleOf(tournament.game))),
    ),
    statusTag(tournament),
  );
}
