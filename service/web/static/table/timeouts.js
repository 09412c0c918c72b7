/** Tells a player that they ran out of time, and what another timeout would cost. */

/** @import { Seat, View } from "../shell/types.js" */

import { h } from "../shell/dom.js";
import { moment } from "../shell/time.js";

const TIMEOUTS_TO_FORFEIT = 3;

/** @param {Seat} seat */
export function isOnLastTimeout({ timeouts }) {
  return timeouts === TIMEOUTS_TO_FORFEIT - 1;
}

/**
 * Says that the viewer missed a deadline, until their next move of their own.
 * @param {View} view
 */
export function timeoutNotice(view) {
  const seat = view.seats.find((each) => each.seat === view.you);
  const forfeited = seat?.departed === "forfeited";
  if (!seat?.missed_deadline || !(forfeited || (view.status === "playing" && !seat.departed))) return null;
  return h(
    "p",
    { class: "panel timed-out", role: "status" },
    h("b", {}, "You ran out of time."),
    " Your move was due by ",
    moment(seat.missed_deadline),
    forfeited ? ", and you have forfeited your seat." : ", so a bot made it.",
    !forfeited && isOnLastTimeout(seat) && h("b", {}, " That is twice in a row: one more forfeits your seat."),
  );
}
