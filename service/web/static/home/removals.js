/** Tells a player that their seat at a waiting table was taken away, since that table is then in none of their lists. */

/** @import { Entry, Summary } from "../shell/types.js" */
/** @import { GamesById } from "./rows.js" */

import { get, nullIfRefused, report } from "../shell/api.js";
import { formerTables, hideTable, onMyTables } from "../shell/changes.js";
import { h, redraw } from "../shell/dom.js";
import { dismissButton } from "../shell/notices.js";
import { briefMoment } from "../shell/time.js";

const TOLD_FOR = 14 * 24 * 3600 * 1000;
// Anyone can invite a player and remove them again, so only the latest are looked at and shown.
const LATEST = { examined: 10, shown: 2 };

/** @type {WeakMap<Summary, boolean>} */
const removed = new WeakMap();

/**
 * @param {GamesById} gamesById
 * @param {AbortSignal} signal
 */
export function removals(gamesById, signal) {
  const place = h("div", { class: "stack", role: "status" });

  async function show() {
    const unknown = latestFormerTables().filter((table) => !removed.has(table));
    await Promise.all(unknown.map(async (table) => removed.set(table, await wasRemoved(table, signal))));
    const told = latestFormerTables().filter((table) => removed.get(table));
    redraw(
      place,
      told.slice(0, LATEST.shown).map((table) => removal(gamesById, table)),
    );
  }

  onMyTables(() => show().catch(report), signal);
  show().catch(report);
  return place;
}

function latestFormerTables() {
  return formerTables()
    .filter(({ at }) => Date.now() - Date.parse(at) < TOLD_FOR)
    .sort((a, b) => b.at.localeCompare(a.at))
    .slice(0, LATEST.examined);
}

/**
 * Whether the player lost the seat without giving it up.
 * @param {Summary} table As it was just after they lost it.
 * @param {AbortSignal} signal
 */
async function wasRemoved({ id, n, seats, visibility }, signal) {
  // A private table can no longer be read. Its seats are all by invitation, so one that is given up is closed.
  if (visibility === "private") return !seats.some(({ kind }) => kind === "closed");
  /** @type {{items: Entry[]} | null} */
  const feed = await get(`/tables/${id}/entries`, { after: n - 1 }, signal).catch(nullIfRefused);
  return feed?.items[0]?.type === "assigned";
}

/**
 * @param {GamesById} gamesById
 * @param {Summary} table
 */
function removal(gamesById, table) {
  const { id, game, creator, seats, at, tournament } = table;
  const name = seats.find(({ player }) => player === creator)?.name ?? "The creator";
  const title = gamesById.get(game)?.title ?? game;
  const words = tournament
    ? `You lost a tournament's game of ${title} by a walkover. `
    : [h("bdi", {}, name), ` took away your seat at a table of ${title}. `];
  return h(
    "p",
    { class: "panel row absence" },
    h("span", { class: "grow" }, words, h("small", { class: "muted" }, briefMoment(at))),
    dismissButton(() => hideTable(table), `dismiss-${id}`),
  );
}
