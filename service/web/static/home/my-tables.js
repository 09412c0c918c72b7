/** Lists the player's tables, with those that await a move first. */

/** @import { Child } from "../shell/dom.js" */
/** @import { Summary } from "../shell/types.js" */
/** @import { GamesById } from "./rows.js" */

import { haveMyTables, myTables, onMyTables, waitingForMe } from "../shell/changes.js";
import { h, redraw } from "../shell/dom.js";
import { setTitle } from "../shell/site.js";
import { me } from "../shell/storage.js";
import { isAbandoned, whoWon } from "../shell/terms.js";
import { countdown } from "../shell/time.js";
import { listed } from "../shell/words.js";
import { isOver } from "../table/live.js";
import { invitationList } from "./invitations.js";
import { emptySeats, tableRow } from "./rows.js";

const ENDED_AT_FIRST = { finished: 5, cancelled: 3 };

/**
 * @param {GamesById} gamesById
 * @param {AbortSignal} signal
 */
export function tableLists(gamesById, signal) {
  const [urgent, others] = [h("div", { class: "stack" }), h("section", { class: "panel stack" })];
  const drawInvitations = invitationList(gamesById, draw);
  let endedFactor = 1;

  function draw() {
    const { turns, invitations } = waitingForMe();
    setTitle(turns.length > 0 && "Your turn");
    redraw(
      urgent,
      turns.length > 0 && callout("Your turn", rows(turns, dueIn)),
      invitations.length > 0 && callout("Invitations", ...drawInvitations(invitations)),
    );
    const rest = myTables()
      .filter((table) => !table.deadline && !table.invited)
      .sort((a, b) => b.at.localeCompare(a.at));
    const shown = [...rest.filter((table) => !isOver(table)), ...latestEnded(rest, endedFactor)];
    const none = !haveMyTables() ? "Loading…" : turns.length ? "No others." : "None yet. Pick a game above.";
    redraw(
      others,
      h("h2", {}, "My tables"),
      shown.length ? rows(shown, status) : h("p", { class: "muted" }, none),
      rest.length > shown.length && h("button", { key: "older", onclick: showOlder }, "Show older games"),
    );
  }

  /**
   * @param {Summary[]} tables
   * @param {(table: Summary) => Child} statusOf
   */
  function rows(tables, statusOf) {
    return h(
      "ul",
      { class: "rows" },
      tables.map((table) => tableRow(gamesById, table, statusOf(table))),
    );
  }

  function showOlder() {
    endedFactor *= 3;
    draw();
  }

  signal.throwIfAborted();
  onMyTables(draw, signal);
  addEventListener("storage", ({ key }) => key === "kifu.chat-read" && draw(), { signal });
  draw();
  return { urgent, others };
}

/**
 * The tables that ended last. Cancelled ones are counted apart, so that they cannot push a result off the list.
 * @param {Summary[]} tables Latest first.
 * @param {number} factor
 */
function latestEnded(tables, factor) {
  const latest = Object.entries(ENDED_AT_FIRST).flatMap(([wanted, most]) =>
    tables.filter(({ status }) => status === wanted).slice(0, most * factor),
  );
  return latest.sort((a, b) => b.at.localeCompare(a.at));
}

/**
 * @param {string} title
 * @param {...Child} contents
 */
function callout(title, ...contents) {
  return h("section", { class: "panel callout", "aria-label": title }, h("h2", {}, title), ...contents);
}

/** @param {Summary} table */
function dueIn({ deadline }) {
  return deadline && h("b", { class: "due" }, countdown(deadline), " left");
}

/** @param {Summary} table */
function status(table) {
  if (table.status === "waiting") return h("span", { class: "tag warn" }, emptySeats(table));
  if (table.status === "cancelled") return h("span", { class: "outcome muted" }, whyCancelled(table));
  if (!table.result) return progress(table);
  if (table.ruling?.verdict === "void") return h("span", { class: "outcome muted" }, "Ruled void");
  const replaced = table.ruling?.result;
  const result = replaced ?? table.result;
  const won = table.you !== null && result.ranks[table.you] === 1 && !isAbandoned(table, result);
  return h("span", { class: ["outcome", !won && "muted"] }, replaced && "By a ruling: ", whoWon(table, result));
}

/** @param {Summary} table */
function progress({ seats, you, waiting_for }) {
  const departed = you !== null && seats[you].departed;
  if (departed) return h("span", { class: "tag bad" }, `You ${departed}`);
  const awaited = listed(waiting_for.map(({ seat }) => seats[seat].name));
  return h("span", { class: "outcome muted" }, awaited ? `${awaited} to move` : "Playing");
}

/** @param {Summary} table */
function whyCancelled({ cancelled, creator, seats }) {
  if (cancelled === "expired") return "Cancelled: its seats were not filled in time";
  const name = creator === me()?.id ? "you" : seats.find(({ player }) => player === creator)?.name;
  return `Cancelled by ${name ?? "its creator"}`;
}
