/** Lists the player's tables, with those that await a move first. One long-poll updates them all. */

/** @import { Child } from "../shell/dom.js" */
/** @import { Summary } from "../shell/types.js" */
/** @import { GamesById } from "./rows.js" */

import { call, get } from "../shell/api.js";
import { h, redraw } from "../shell/dom.js";
import { actionButton } from "../shell/forms.js";
import { poll } from "../shell/polling.js";
import { enter } from "../shell/seating.js";
import { setTitle } from "../shell/site.js";
import { isAbandoned, whoWon } from "../shell/terms.js";
import { countdown } from "../shell/time.js";
import { isOver } from "../table/live.js";
import { emptySeats, tableRow } from "./rows.js";

const FINISHED_AT_A_TIME = 5;

/**
 * @param {GamesById} gamesById
 * @param {string} player
 * @param {AbortSignal} pageSignal
 */
export async function myTables(gamesById, player, pageSignal) {
  const [urgent, others] = [h("div", { class: "stack" }), h("section", { class: "panel stack" })];
  /** @type {Map<string, Summary>} */
  const tables = new Map();
  /** @type {string | undefined} */
  let cursor;
  let finishedShown = FINISHED_AT_A_TIME;

  /**
   * @param {number} wait
   * @param {AbortSignal} signal
   */
  async function fetchChanges(wait, signal) {
    const { items, next } = await get("/me/changes", { cursor, wait }, signal);
    for (const table of items) tables.set(table.id, table);
    if (items.length || !cursor) draw();
    cursor = next;
    return true;
  }

  function draw() {
    const mine = [...tables.values()]
      .filter((table) => table.you !== null || table.invited || table.creator === player)
      .sort((a, b) => b.opened_at.localeCompare(a.opened_at));
    const due = mine.filter((table) => table.deadline).sort((a, b) => `${a.deadline}`.localeCompare(`${b.deadline}`));
    const invitations = mine.filter((table) => table.invited);
    const running = mine.filter((table) => !isOver(table) && !table.deadline && !table.invited);
    const finished = mine.filter((table) => table.status === "finished");
    setTitle(due.length > 0 && `Your turn (${due.length})`);
    redraw(
      urgent,
      callout(
        "Your turn",
        due.map((table) => tableRow(gamesById, table, dueIn(table))),
      ),
      callout(
        "Invitations",
        invitations.map((table) => tableRow(gamesById, table, answers(table))),
      ),
    );
    const shown = [...running, ...finished.slice(0, finishedShown)];
    redraw(
      others,
      h("h2", {}, "My tables"),
      !shown.length && h("p", { class: "muted" }, due.length ? "No others." : "None yet. Pick a game above."),
      h(
        "ul",
        { class: "rows" },
        shown.map((table) => tableRow(gamesById, table, status(table))),
      ),
      finished.length > finishedShown && h("button", { key: "older", onclick: showOlder }, "Show older games"),
    );
  }

  function showOlder() {
    finishedShown *= 3;
    draw();
  }

  /** @param {Summary} table */
  function answers({ id }) {
    async function decline() {
      await call("DELETE", `/tables/${id}/seats/me`);
      tables.delete(id);
      draw();
    }
    return [
      actionButton("Accept", async () => enter(await get(`/tables/${id}`), player), {
        class: "primary",
        key: `accept-${id}`,
      }),
      actionButton("Decline", decline, { key: `decline-${id}` }),
    ];
  }

  await fetchChanges(0, pageSignal);
  poll(fetchChanges, pageSignal);
  return { urgent, others };
}

/**
 * @param {string} title
 * @param {Child[]} rows
 */
function callout(title, rows) {
  const props = { class: "panel callout", "aria-label": title };
  return rows.length > 0 && h("section", props, h("h2", {}, title), h("ul", { class: "rows" }, ...rows));
}

/** @param {Summary} table */
function dueIn({ deadline }) {
  return deadline && h("b", { class: "due" }, countdown(deadline), " left");
}

/** @param {Summary} table */
function status(table) {
  if (table.status === "waiting") return h("span", { class: "tag warn" }, emptySeats(table));
  if (!table.result) return h("span", { class: "tag" }, "Playing");
  if (table.ruling?.verdict === "void") return h("span", { class: "outcome muted" }, "Ruled void");
  const replaced = table.ruling?.result;
  const result = replaced ?? table.result;
  const won = table.you !== null && result.ranks[table.you] === 1 && !isAbandoned(table, result);
  return h("span", { class: ["outcome", !won && "muted"] }, replaced && "By a ruling: ", whoWon(table, result));
}
