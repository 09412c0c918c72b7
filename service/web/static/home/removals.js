/** Tells a player that they have lost their seat at a waiting table, since that table is then in none of their lists. */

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

/** @typedef {"removed" | "given up" | "unknown"} Cause */

/** @type {WeakMap<Summary, Cause>} */
const causes = new WeakMap();

/**
 * @param {GamesById} gamesById
 * @param {AbortSignal} signal
 */
export function removals(gamesById, signal) {
  const place = h("div", { class: "stack", role: "status" });

  async function show() {
    const unexamined = latestFormerTables().filter((table) => !causes.has(table));
    await Promise.all(unexamined.map(async (table) => causes.set(table, await causeOf(table, signal))));
    const told = latestFormerTables().filter((table) => causes.has(table) && causes.get(table) !== "given up");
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
 * Why the player no longer has a seat.
 * @param {Summary} table As it was just after they lost it.
 * @param {AbortSignal} signal
 * @returns {Promise<Cause>}
 */
async function causeOf({ id, n, seats, visibility, tournament }, signal) {
  // A private table can no longer be read, except by its tournament's players. A seat that was given up is empty,
  // but so is one that a block took away, and an empty seat may have been another player's.
  if (visibility === "private" && !tournament)
    return seats.some(({ kind }) => kind === "closed" || kind === "open") ? "unknown" : "removed";
  /** @type {{items: Entry[]} | null} */
  const feed = await get(`/tables/${id}/entries`, { after: n - 1 }, signal).catch(nullIfRefused);
  const type = feed?.items[0]?.type;
  if (type === "assigned") return "removed";
  return type === "left" || type === "declined" ? "given up" : "unknown";
}

/**
 * @param {GamesById} gamesById
 * @param {Summary} table
 */
function removal(gamesById, table) {
  const { id, game, at } = table;
  const words = removalWords(table, gamesById.get(game)?.title ?? game);
  return h(
    "p",
    { class: "panel row absence" },
    h("span", { class: "grow" }, words, h("small", { class: "muted" }, briefMoment(at))),
    dismissButton(() => hideTable(table), `dismiss-${id}`),
  );
}

/**
 * @param {Summary} table
 * @param {string} title The game's.
 */
function removalWords(table, title) {
  if (causes.get(table) === "unknown") return `You no longer have a seat at a table of ${title}. `;
  if (table.tournament) return `You lost a tournament's game of ${title} by a walkover. `;
  const name = table.seats.find(({ player }) => player === table.creator)?.name ?? "The creator";
  return [h("bdi", {}, name), ` took away your seat at a table of ${title}. `];
}
