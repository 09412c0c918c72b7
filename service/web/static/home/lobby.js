/** Lists the public tables that have empty seats or can be watched. */

/** @import { Summary } from "../shell/types.js" */
/** @import { GamesById } from "./rows.js" */

import { get, report } from "../shell/api.js";
import { h, redraw } from "../shell/dom.js";
import { select } from "../shell/forms.js";
import { emptySeats, tableRow } from "./rows.js";

const REFRESHED_EVERY = 8000;
const TO_WATCH = 5;
const MOST_LISTED = 1000;

/**
 * @param {GamesById} gamesById
 * @param {AbortSignal} signal
 */
export async function lobby(gamesById, signal) {
  const list = h("div", { class: "stack" });
  const games = [["", "All games"], ...[...gamesById.values()].map(({ id, title }) => [id, title])];
  const filter = select({ class: "small", "aria-label": "Game", onchange: () => refresh().catch(report) }, games);
  let limit = 10;
  let pending = new AbortController();

  async function refresh() {
    pending.abort();
    pending = new AbortController();
    const [game, until] = [filter.value || null, AbortSignal.any([signal, pending.signal])];
    /** @type {{items: Summary[], next: string | null}[]} */
    const [waiting, playing] = await Promise.all([
      get("/tables", { status: "waiting", game, limit }, until),
      get("/tables", { status: "playing", game, limit: TO_WATCH }, until),
    ]);
    const rows = [
      ...waiting.items.map((table) => tableRow(gamesById, table, seatsTag(table))),
      ...playing.items.map((table) => tableRow(gamesById, table, h("span", { class: "tag" }, "Watch"))),
    ];
    redraw(
      list,
      rows.length
        ? h("ul", { class: "rows" }, rows)
        : h("p", { class: "muted" }, "No public table is open. Set one up, and it is listed here."),
      waiting.next && limit < MOST_LISTED && h("button", { key: "more", onclick: more }, "Show more"),
    );
  }

  function more() {
    limit = Math.min(limit * 3, MOST_LISTED);
    refresh().catch(report);
  }

  await refresh();
  const timer = setInterval(
    () => (signal.aborted ? clearInterval(timer) : document.hidden || refresh().catch(report)),
    REFRESHED_EVERY,
  );
  const head = h("header", { class: "heading" }, h("h2", {}, "Lobby"), filter);
  return h("section", { class: "panel stack", "aria-label": "Lobby" }, head, list);
}

/** @param {Summary} table */
function seatsTag(table) {
  return h("span", { class: ["tag", table.seats.some(({ kind }) => kind === "open") && "good"] }, emptySeats(table));
}
