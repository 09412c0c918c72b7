/** The page with the form that opens a table. */

/** @import { Offered, PageContext } from "../shell/types.js" */

import { Refusal } from "../shell/api.js";
import { h, redraw } from "../shell/dom.js";
import { field, form, select } from "../shell/forms.js";
import { gameTabs, offeredGame } from "../shell/games.js";
import { seatMark } from "../shell/marks.js";
import { chosenOptions, optionField } from "../shell/options.js";
import { openTable } from "../shell/seating.js";
import { setTitle } from "../shell/site.js";
import { timeLimitWords } from "../shell/terms.js";
import { counted, spelled } from "../shell/words.js";

const SITTERS = [
  ["me", "Me"],
  ["open", "Open to anyone"],
  ["invited", "Invite by name…"],
];
const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
const CLOCKS = [
  ...[30, 2 * MINUTE, 10 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY].map((per_move) => ({ per_move })),
  { bank: 5 * MINUTE, increment: 5 },
  { bank: 15 * MINUTE, increment: 10 },
  { bank: 7 * DAY, increment: 12 * HOUR },
];
const TIMEOUTS = [
  ["stand_in", "A bot makes the move"],
  ["forfeit", "The seat forfeits"],
];
const VISIBILITIES = [
  ["unlisted", "Unlisted: anyone with the link"],
  ["public", "Public: also in the lobby"],
  ["private", "Private: invited players only"],
];
const RATED = "Rated: it counts on the leaderboard";

/** @param {PageContext} context */
export async function page({ parts: [id] }) {
  const game = await offeredGame(id);
  setTitle("New table", game.title);
  const clocks = CLOCKS.map((clock) => [JSON.stringify(clock), timeLimitWords(clock)]);
  const rated = h("input", { type: "checkbox", name: "rated" });
  const ratedWords = h("span", {}, RATED);
  /** @param {boolean} withBot */
  function offerRated(withBot) {
    rated.disabled = withBot;
    rated.checked &&= !withBot;
    ratedWords.textContent = withBot ? "Not rated: a game with a bot cannot count on the leaderboard" : RATED;
  }
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "New table"),
    await gameTabs("#/new", game.id),
    h(
      "div",
      { class: "panel" },
      form(
        async (typed) => openTable(terms(game, typed)),
        seatPlan(game, offerRated),
        Object.entries(game.options).map(([name, option]) => optionField(name, option)),
        h(
          "div",
          { class: "pair" },
          field("Clock", select({ name: "clock" }, clocks, JSON.stringify({ per_move: 3 * DAY }))),
          field("When time runs out", select({ name: "on_timeout" }, TIMEOUTS)),
        ),
        field("Who can see it", select({ name: "visibility" }, VISIBILITIES)),
        h("label", { class: "inline tick" }, rated, ratedWords),
        h("div", {}, h("button", { class: "primary" }, "Open the table")),
      ),
    ),
  );
}

/**
 * @param {Offered} game
 * @param {Record<string, string>} typed
 */
function terms(game, typed) {
  const seats = Array.from({ length: Number(typed.count) }, (_, seat) =>
    typed[`seat-${seat}`] === "invited" ? `@${typed[`name-${seat}`]}` : typed[`seat-${seat}`],
  );
  if (typed.visibility === "private" && seats.includes("open")) {
    const detail = "Nobody could find an open seat at a private table. Invite a player by name, or make it unlisted.";
    throw new Refusal({ status: 400, code: "malformed", detail });
  }
  return {
    game: game.id,
    seats,
    options: chosenOptions(game, typed),
    clock: { ...JSON.parse(typed.clock), on_timeout: typed.on_timeout },
    visibility: typed.visibility,
    rated: "rated" in typed,
  };
}

/**
 * @param {Offered} game
 * @param {(withBot: boolean) => void} changed Called when the number of seats or who sits in one is changed.
 */
function seatPlan(game, changed) {
  const rows = Array.from({ length: Math.max(...game.seats) }, (_, seat) => seatRow(seat, game.bots));
  const list = h("div", { class: "stack close" }, rows.slice(0, game.seats[0]));
  const seated = () => changed([...list.querySelectorAll("select")].some(({ value }) => value.startsWith("bot:")));
  const onchange = () => {
    redraw(list, rows.slice(0, Number(count.value)));
    seated();
  };
  const count = select(
    { name: "count", onchange },
    game.seats.map((seats) => [seats, counted(seats, "player")]),
  );
  const seats = h("fieldset", { onchange: seated }, h("legend", {}, "Seats"), list);
  return [h("div", { hidden: game.seats.length === 1 }, field("Players", count)), seats];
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
    "aria-label": `Name for seat ${seat}`,
  });
  const onchange = () => {
    name.disabled = sitter.value !== "invited";
    name.hidden = name.disabled;
  };
  const sitter = select(
    { name: `seat-${seat}`, "aria-label": `Seat ${seat}`, onchange },
    [...SITTERS, ...bots.map((level) => [`bot:${level}`, `${spelled(level)} bot`])],
    seat ? "open" : "me",
  );
  onchange();
  return h("div", { class: "inline seat-plan" }, seatMark(seat), sitter, name);
}
