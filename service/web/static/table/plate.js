/** Draws a seat's plate (its name, clock and status) and the prompt that says whose turn it is. */

/** @import { Child } from "../shell/dom.js" */
/** @import { Seat, View } from "../shell/types.js" */

import { h } from "../shell/dom.js";
import { programMark, seatClass, seatMark } from "../shell/marks.js";
import { briefMoment, countdown, formatClock, secondsUntil } from "../shell/time.js";
import { counted, listed } from "../shell/words.js";
import { isOnLastTimeout } from "./timeouts.js";

/**
 * @param {View} view
 * @param {number} number
 * @param {boolean} live
 * @param {Child[]} details
 */
export function plate(view, number, live, details) {
  const seat = view.seats[number];
  const awaited = view.waiting_for.find((waiting) => waiting.seat === number);
  const banked = view.status === "playing" && seat.bank !== null && h("time", {}, formatClock(seat.bank));
  return h(
    "div",
    { class: ["plate", seatClass(number), awaited && "awaited"], "data-seat": number },
    h(
      "div",
      { class: "who" },
      h("span", { class: "player" }, seatMark(number), " ", h("bdi", { class: "name" }, seat.name)),
      seat.bot && programMark(),
      live && view.you === number && h("small", {}, "you"),
      awaited && h("span", { class: "unseen" }, "to move"),
      live && awaited?.deadline ? countdown(awaited.deadline) : banked,
    ),
    details.length > 0 && h("div", { class: "details" }, ...details),
    seat.departed && h("small", { class: "trouble" }, seat.departed, view.status === "playing" && ": a bot plays on"),
    !seat.departed && view.status === "playing" && [timeouts(seat), live && absence(seat)],
  );
}

/** @param {Seat} seat */
function timeouts(seat) {
  const warning = isOnLastTimeout(seat) && ": the next forfeits";
  return seat.timeouts > 0 && h("small", { class: "trouble" }, counted(seat.timeouts, "timeout"), warning);
}

/** @param {Seat} seat */
function absence(seat) {
  return isAway(seat) && h("small", { class: "away" }, "Away until ", briefMoment(`${seat.away_until}`));
}

/** @param {Seat} seat */
function isAway({ away_until }) {
  return Boolean(away_until && secondsUntil(away_until) > 0);
}

/**
 * @param {View} view
 * @param {boolean} mine Whether the viewer can move.
 * @param {string | undefined} words
 * @param {Child[]} controls
 */
export function prompt(view, mine, words, controls) {
  return h(
    "div",
    { class: ["prompt", mine && "mine"], tabindex: -1 },
    h("p", {}, words ?? whoseTurn(view)),
    ...controls,
  );
}

/** @param {View} view */
function whoseTurn(view) {
  const names = view.waiting_for
    .map(({ seat }) => view.seats[seat])
    .map((seat) => seat.name + (isAway(seat) ? " (away)" : ""));
  return names.length ? `Waiting for ${listed(names)}.` : "The game is over.";
}
