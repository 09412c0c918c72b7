/** Describes a table's settings and result in words. */

/** @import { Clock, Result, Table } from "./types.js" */

import { valueWords } from "./action-words.js";
import { duration } from "./time.js";
import { counted, listed, spelled } from "./words.js";

/**
 * All that a clock commits a player to: the time limit, what a timeout costs, and any time off.
 * @param {Clock} clock
 */
export function clockWords(clock) {
  const timeOff = clock.vacation && `${counted(clock.vacation, "day")} off each`;
  return [timeLimitWords(clock), timeoutWords(clock), timeOff].filter(Boolean).join(" · ");
}

/** @param {Omit<Clock, "on_timeout">} clock */
export function timeLimitWords({ per_move, bank = 0, increment }) {
  if (per_move) return `${duration(per_move)} a move`;
  return increment ? `${duration(bank)}, plus ${duration(increment)} a move` : `${duration(bank)} in all`;
}

/** @param {Pick<Clock, "on_timeout">} clock */
function timeoutWords({ on_timeout }) {
  return on_timeout === "forfeit" ? "A timeout forfeits" : "A bot moves on a timeout, and the third in a row forfeits";
}

/**
 * @param {Pick<Table, "options" | "clock" | "visibility" | "rated">} table
 * @param {(clock: Clock) => string} [describeClock]
 */
export function termsOf(table, describeClock = clockWords) {
  return [
    ...Object.entries(table.options).map(
      ([name, value]) => `${spelled(name)}${typeof value === "number" ? "" : ":"} ${valueWords(value)}`,
    ),
    describeClock(table.clock),
    spelled(table.visibility),
    table.rated && "Rated",
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * Whether every seat resigned or forfeited, so that the result's ranks name no winner. A ruling's ranks still do.
 * @param {Pick<Table, "seats">} table
 * @param {Result} result
 */
export function isAbandoned({ seats }, { reason }) {
  return reason !== "replaced" && seats.every(({ departed }) => departed);
}

/**
 * @param {Pick<Table, "seats" | "you">} table
 * @param {Result} result
 */
export function whoWon({ seats, you }, result) {
  if (isAbandoned({ seats }, result)) return "Nobody won";
  const first = seats.filter(({ seat }) => result.ranks[seat] === 1);
  if (first.length === seats.length) return "A draw";
  const names = listed(first.map(({ seat, name }) => (seat === you ? "You" : name)));
  return first.length === 1 ? `${names} won` : `${names} shared first place`;
}
