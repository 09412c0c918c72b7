/** Finding a game's files by its id, so that nothing shared names a game. */

/** @import { Cover, Game, Offered } from "./types.js" */

import { getAll } from "./api.js";
import { h } from "./dom.js";

/** @type {Promise<Offered[]> | undefined} */
let offered;

export function gamesOffered() {
  offered ??= getAll("/games");
  return offered;
}

/** @param {string} id */
export async function titleOf(id) {
  return (await gamesOffered()).find((game) => game.id === id)?.title ?? id;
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
