/** The fields for the number of seats, and for who sits in each. */

/** @import { Offered } from "../shell/types.js" */

import { h, redraw } from "../shell/dom.js";
import { field, select } from "../shell/forms.js";
import { seatMark } from "../shell/marks.js";
import { counted, spelled } from "../shell/words.js";

const SITTERS = [
  ["me", "Me"],
  ["open", "Open to anyone"],
  ["invited", "Invite by name…"],
];

/** @param {Offered} game */
export function seatPlan(game) {
  const rows = Array.from({ length: Math.max(...game.seats) }, (_, seat) => seatRow(seat, game.bots));
  const first = (/** @type {number} */ seats) => rows.slice(0, seats).map(({ element }) => element);
  const list = h("div", { class: "stack close" }, first(game.seats[0]));
  const count = select(
    { name: "count", onchange: () => redraw(list, first(Number(count.value))) },
    game.seats.map((seats) => [seats, counted(seats, "player")]),
  );
  const noOpenSeats = h("small", { class: "muted", hidden: true }, "A private table has no open seats.");
  return {
    elements: [
      h("div", { hidden: game.seats.length === 1 }, field("Players", count)),
      h("fieldset", {}, h("legend", {}, "Seats"), list, noOpenSeats),
    ],
    /** @param {boolean} allowed Whether a seat may be open. If not, each open seat asks for a name. */
    allowOpen(allowed) {
      noOpenSeats.hidden = allowed;
      for (const row of rows) row.allowOpen(allowed);
    },
  };
}

/**
 * The `seats` of a new table, from the values of the form's fields.
 * @param {Record<string, string>} typed
 */
export function chosenSeats(typed) {
  return Array.from({ length: Number(typed.count) }, (_, seat) =>
    typed[`seat-${seat}`] === "invited" ? `@${typed[`name-${seat}`]}` : (typed[`seat-${seat}`] ?? "open"),
  );
}

/** @param {string} seat */
export function isBot(seat) {
  return seat.startsWith("bot:");
}

/**
 * @param {number} seat
 * @param {string[]} bots The levels of bot that the game has.
 */
function seatRow(seat, bots) {
  const name = h("input", {
    name: `name-${seat}`,
    required: true,
    placeholder: "Their name",
    dir: "auto",
    autocapitalize: "none",
    spellcheck: "false",
    "aria-label": `Name for seat ${seat}`,
  });
  const offerName = () => {
    name.disabled = sitter.value !== "invited";
    name.hidden = name.disabled;
  };
  const sitter = select(
    { name: `seat-${seat}`, "aria-label": `Seat ${seat}`, onchange: offerName },
    [...SITTERS, ...bots.map((level) => [`bot:${level}`, `${spelled(level)} bot`])],
    seat ? "open" : "me",
  );
  offerName();
  return {
    element: h("div", { class: "inline seat-plan" }, seatMark(seat), sitter, name),
    /** @param {boolean} allowed */
    allowOpen(allowed) {
      if (!allowed && sitter.value === "open") sitter.value = "invited";
      for (const option of sitter.options) option.disabled = !allowed && option.value === "open";
      offerName();
    },
  };
}
