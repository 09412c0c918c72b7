/** The fields for a table's clock: the time limit, what a timeout costs, and the days of time off. */

/** @import { Pace, Paces } from "./pace.js" */

import { h } from "../shell/dom.js";
import { field, select } from "../shell/forms.js";
import { timeLimitWords } from "../shell/terms.js";
import { PACE_NAMES, PACES } from "./pace.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
const LIMITS = {
  live: [
    ...[30, 2 * MINUTE, 10 * MINUTE, HOUR].map((per_move) => ({ per_move })),
    { bank: 5 * MINUTE, increment: 5 },
    { bank: 15 * MINUTE, increment: 10 },
  ],
  over_days: [...[DAY, 3 * DAY, 7 * DAY].map((per_move) => ({ per_move })), { bank: 7 * DAY, increment: 12 * HOUR }],
};
const TIMEOUTS = [
  ["stand_in", "A bot makes the move"],
  ["forfeit", "The seat forfeits"],
];
const MOST_DAYS_OFF = 60;

/**
 * @param {Paces} paces
 * @param {(pace: Pace) => void} paceChanged Called when a time limit of the other pace is picked.
 */
export function clockFields(paces, paceChanged) {
  const groups = PACES.map((pace) =>
    h(
      "optgroup",
      { label: PACE_NAMES[pace] },
      LIMITS[pace].map((each) => h("option", { value: JSON.stringify(each) }, timeLimitWords(each))),
    ),
  );
  const limit = h("select", { name: "clock", onchange: followLimit }, groups);
  const timeoutRule = h("span");
  const onTimeout = select({ name: "on_timeout", onchange: stateTimeoutRule }, TIMEOUTS);
  const vacation = h("input", { type: "number", name: "vacation", min: 0, max: MOST_DAYS_OFF, required: true });
  const timeOff = field("Days of time off", vacation, "Each player may stop their own countdown for this long in all.");

  function stateTimeoutRule() {
    timeoutRule.textContent =
      onTimeout.value === "forfeit"
        ? "One missed deadline loses the game."
        : "The third timeout in a row forfeits the seat.";
  }
  function followLimit() {
    const pace = PACES[groups.findIndex((group) => group.contains(limit.selectedOptions[0]))];
    offerTimeOff(pace);
    paceChanged(pace);
  }
  /** @param {Pace} pace */
  function offerTimeOff(pace) {
    vacation.disabled = pace === "live";
    timeOff.hidden = vacation.disabled;
  }

  stateTimeoutRule();
  vacation.value = `${paces.over_days.clock.vacation}`;
  return {
    elements: [
      h("div", { class: "pair" }, field("Clock", limit), field("When time runs out", onTimeout, timeoutRule)),
      timeOff,
    ],
    /** @param {Pace} pace */
    setPace(pace) {
      limit.value = JSON.stringify({ per_move: paces[pace].clock.per_move });
      offerTimeOff(pace);
    },
  };
}

/**
 * The `clock` of a new table, from the values of the form's fields.
 * @param {Record<string, string>} typed
 */
export function chosenClock(typed) {
  return { ...JSON.parse(typed.clock), on_timeout: typed.on_timeout, vacation: Number(typed.vacation ?? 0) };
}
