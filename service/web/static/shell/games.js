/** Finding a game's files by its id, so that nothing shared names a game. */

/** @import { Cover, Game, Offered } from "./types.js" */

import { getAll, Refusal } from "./api.js";
import { h } from "./dom.js";

/** @type {Offered[] | undefined} */
let offered;

export async function gamesOffered() {
  offered ??= await getAll("/games");
  return offered;
}

/** @param {string} id */
export async function offeredGame(id) {
  const game = (await gamesOffered()).find((game) => game.id === id.toLowerCase());
  if (!game) throw new Refusal({ status: 404, code: "not_found", detail: "This server has no such game." });
  return game;
}

/** @param {string} id */
export async function titleOf(id) {
  return (await offeredGame(id)).title;
}

/**
 * Links to the same page for each game.
 * @param {string} address
 * @param {string} current
 */
export async function gameTabs(address, current) {
  const tabs = (await gamesOffered()).map(({ id, title }) =>
    h("a", { href: `${address}/${id}`, "aria-current": id === current ? "page" : null }, title),
  );
  return h("nav", { class: "tabs", "aria-label": "Game" }, tabs);
}

/**
 * @param {string} id
 * @returns {Promise<Cover>}
 */
export function loadCover(id) {
  return import(`../games/${encodeURIComponent(id)}/cover.js`);
}

/**
 * @param {string} id
 * @returns {Promise<Game>}
 */
export async function loadGame(id) {
  const folder = `/static/games/${encodeURIComponent(id)}`;
  const [game] = await Promise.all([import(`${folder}/game.js`), styled(`${folder}/table.css`)]);
  return game;
}

/** @param {string} href */
function styled(href) {
  if (document.querySelector(`link[href="${href}"]`)) return null;
  return new Promise((onload, onerror) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
  );
}
