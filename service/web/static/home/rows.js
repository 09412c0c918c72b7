/** Draws one table as a row of a list. */

/** @import { Child } from "../shell/dom.js" */
/** @import { Cover, Offered, Seat, Summary } from "../shell/types.js" */

import { h } from "../shell/dom.js";
import { lastRead, me } from "../shell/storage.js";
import { termsOf, timeLimitWords } from "../shell/terms.js";
import { briefMoment, secondsUntil } from "../shell/time.js";
import { counted, listed } from "../shell/words.js";

/** @typedef {Map<string, Offered & Cover>} GamesById */

// The end of a table's id is shown, because games with the same people can agree in all else.
const ID_SHOWN = 4;

/**
 * @param {GamesById} gamesById
 * @param {Summary} table
 * @param {Child} status
 */
export function tableRow(gamesById, table, status) {
  const game = gamesById.get(table.game);
  const unread = table.chat > lastRead(table.id) && h("span", { class: "tag unread" }, "New chat");
  const id = h("small", { class: "muted" }, `#${table.id.slice(-ID_SHOWN)}`);
  const terms = table.invited ? termsOf(table) : [timeLimitWords(table.clock), table.rated && "Rated"];
  return h(
    "li",
    {},
    h(
      "a",
      { class: "table-link", href: `#/tables/${table.id}`, key: table.id },
      game?.emblem(),
      h(
        "span",
        {},
        h("span", {}, h("b", {}, game?.title ?? table.game), " ", id, " ", unread),
        h(
          "small",
          { class: "muted" },
          [table.tournament && "Tournament", otherPlayers(table), terms].flat().filter(Boolean).join(" · "),
        ),
        h("small", { class: "muted" }, ...latestStep(table)),
        table.status === "playing" && table.seats.map((seat) => absence(table, seat)),
      ),
    ),
    status,
  );
}

/** @param {Summary} table */
export function emptySeats({ seats }) {
  const count = (/** @type {Seat["kind"]} */ wanted) => seats.filter(({ kind }) => kind === wanted).length;
  if (count("open")) return counted(count("open"), "open seat");
  return count("closed") ? counted(count("closed"), "closed seat") : `${count("kept")} invited`;
}

/** @param {Summary} table */
function otherPlayers({ seats }) {
  const people = seats.filter(({ player }) => player && player !== me()?.id);
  const bots = seats.filter(({ kind }) => kind === "bot").length;
  const names = people.map(({ name, bot }) => (bot ? `${name} (program)` : name));
  const others = listed([...names, ...(bots ? [counted(bots, "bot")] : [])]);
  return others && `With ${others}`;
}

/** @param {Summary} table */
function latestStep({ status, opened_at, started_at, at, sit_by, invited }) {
  if (sit_by) return [invited ? "Sit down by " : "Starts by ", briefMoment(sit_by)];
  if (status === "waiting") return ["Opened ", briefMoment(opened_at)];
  return status === "playing" ? ["Started ", briefMoment(started_at ?? opened_at)] : ["Ended ", briefMoment(at)];
}

/**
 * @param {Summary} table
 * @param {Seat} seat
 */
function absence({ you }, { seat, name, away_until, departed }) {
  if (!away_until || departed || !secondsUntil(away_until)) return null;
  const who = seat === you ? "You are" : [h("bdi", {}, name), " is"];
  return h("small", { class: "away" }, who, " away until ", briefMoment(away_until));
}
