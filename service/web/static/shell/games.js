/** Lists the installed games, and loads a game's cover and drawing by its id. */

/** @import { Cover, Game, Offered } from "./types.js" */

import { drawPlain, plainCover, plainRules } from "../plain/game.js";
import { getAll, nullIfNotFound, Refusal } from "./api.js";
import { h } from "./dom.js";
import { tabs } from "./tabs.js";

/** @type {Offered[] | undefined} */
let offered;
/** @type {Map<string | undefined, Game>} */
const loaded = new Map();

export async function gamesOffered() {
  offered ??= await getAll("/games");
  return offered;
}

/** @param {string} id */
export async function offeredGame(id) {
  const find = async () => (await gamesOffered()).find((game) => game.id === id.toLowerCase());
  // The game may have been installed since the list was fetched.
  if (!(await find())) offered = undefined;
  const game = await find();
  if (!game) throw new Refusal({ status: 404, code: "not_found", detail: "This server has no such game." });
  return game;
}

/**
 * A game's title, or its id while it is not installed, so that one missing game does not fail a whole list.
 * @param {string} id
 */
export async function titleOf(id) {
  return (await offeredGame(id).catch(nullIfNotFound))?.title ?? id;
}

/**
 * Draws tabs that link to the same page for each game.
 * @param {string} address
 * @param {string} current
 */
export async function gameTabs(address, current) {
  const links = (await gamesOffered()).map(({ id, title }) => [`${address}/${id}`, title]);
  return tabs("Game", links, `${address}/${current}`);
}

/**
 * Loads a game's cover. The plain cover supplies whatever is absent or fails.
 * @param {Offered} game
 * @returns {Promise<Cover>}
 */
export async function loadCover(game) {
  const plain = plainCover(game);
  const own = game.web ? await import(`${folderOf(game)}/cover.js`).catch(() => ({})) : {};
  return { blurb: own.blurb ?? plain.blurb, emblem: withFallback(own.emblem, plain.emblem) };
}

/**
 * Loads a game's drawing. The plain table supplies whatever is absent, fails to load or throws.
 * @param {string} id
 * @returns {Promise<Game>}
 */
export async function loadGame(id) {
  const game = await offeredGame(id);
  const own = game.web ? await importDrawing(folderOf(game)) : {};
  /** @type {Game} */
  const drawing = {
    ...own,
    draw: withFallback(own.draw, (scene) => drawPlain(scene, game.web)),
    rules: withFallback(own.rules, () => plainRules(game)),
    pause: own.pause && withFallback(own.pause, () => undefined),
    reword: withFallback(own.reword, (text) => text),
    recap: withFallback(own.recap, () => undefined),
    canPlan: withFallback(own.canPlan, () => false),
    planWords: withFallback(own.planWords, () => undefined),
    resultWords: withFallback(own.resultWords, () => undefined),
  };
  loaded.set(game.id, drawing);
  return drawing;
}

/**
 * A game's drawing, if `loadGame` has loaded it.
 * @param {string | undefined} id
 */
export function loadedGame(id) {
  return loaded.get(id);
}

/** @param {Offered} game */
function folderOf({ id }) {
  return `/static/games/${encodeURIComponent(id)}`;
}

/**
 * @param {string} folder
 * @returns {Promise<Partial<Game>>}
 */
async function importDrawing(folder) {
  try {
    const [drawing] = await Promise.all([import(`${folder}/game.js`), loadStylesheet(`${folder}/table.css`)]);
    return drawing;
  } catch (error) {
    console.error(`The drawing in ${folder} did not load.`, error);
    return {};
  }
}

/**
 * Adds a stylesheet to the page. It may be absent, but any other failure to load it is an error.
 * @param {string} href
 */
async function loadStylesheet(href) {
  if (document.querySelector(`link[href="${href}"]`)) return;
  const link = h("link", { rel: "stylesheet", href });
  const loaded = await new Promise((resolve) => {
    link.onload = () => resolve(true);
    link.onerror = () => resolve(false);
    document.head.append(link);
  });
  if (loaded) return;
  link.remove();
  if ((await fetch(href, { method: "HEAD" })).status !== 404) throw new Error(`${href} did not load.`);
}

/**
 * A function that calls `own`, or `fallback` if that is absent or throws. The error is logged for the game's author.
 * @template {any[]} Args
 * @template Returned
 * @param {((...args: Args) => Returned) | undefined} own
 * @param {(...args: Args) => Returned} fallback
 * @returns {(...args: Args) => Returned}
 */
function withFallback(own, fallback) {
  if (!own) return fallback;
  return (...args) => {
    try {
      return own(...args);
    } catch (error) {
      console.error(error);
      return fallback(...args);
    }
  };
}
