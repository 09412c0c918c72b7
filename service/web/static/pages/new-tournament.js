/** The page with the form that opens a tournament. */

/** @import { PacedGame } from "../new-table/pace.js" */
/** @import { PageContext } from "../shell/types.js" */

import { chosenClock, clockFields } from "../new-table/clock.js";
import { paceChoice, setPaceOptions } from "../new-table/pace.js";
import { call } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { field, form, select } from "../shell/forms.js";
import { gamesOffered, gameTabs, offeredGame } from "../shell/games.js";
import { goTo } from "../shell/navigation.js";
import { chosenOptions, optionField } from "../shell/options.js";
import { requirePlayer } from "../shell/sign-in.js";
import { setTitle } from "../shell/site.js";

const [LONGEST_NAME, MOST_ROUNDS] = [80, 32];
const FORMATS = [
  ["league", "League: all rounds at once"],
  ["swiss", "Swiss: one round after another"],
];
const VISIBILITIES = [
  ["unlisted", "Unlisted: anyone with the link"],
  ["public", "Public: also in the list"],
  ["private", "Private: its players only"],
];

/** @param {PageContext} context */
export async function page({ parts: [id], signal }) {
  const game = /** @type {PacedGame} */ (id ? await offeredGame(id) : (await gamesOffered())[0]);
  setTitle("New tournament", game.title);
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "New tournament"),
    await gameTabs("#/tournaments/new", game.id),
    h("div", { class: "panel new-table" }, tournamentForm(game, signal)),
  );
}

/**
 * @param {PacedGame} game
 * @param {AbortSignal} signal
 */
function tournamentForm(game, signal) {
  const { live, over_days: overDays } = game.paces;
  const pace = paceChoice((chosen) => {
    clock.setPace(chosen);
    setPaceOptions(element, game, chosen);
  });
  // One player's time off holds up everyone's standings, so there is none unless the organiser gives it.
  const clock = clockFields({ live, over_days: { ...overDays, clock: { ...overDays.clock, vacation: 0 } } }, pace.show);
  const seatCounts = game.seats.filter((count) => count > 1).map((count) => [count, count]);
  // A control called `name` would be read as a player's name.
  const title = h("input", {
    name: "title",
    "data-path": "name",
    required: true,
    maxlength: LONGEST_NAME,
    dir: "auto",
  });
  const rounds = h("input", {
    type: "number",
    name: "rounds",
    min: 1,
    max: MOST_ROUNDS,
    placeholder: "As many as needed",
  });
  const element = form(
    async (typed) => {
      await requirePlayer();
      const opened = await call("POST", "/tournaments", { body: terms(game, typed), until: signal });
      goTo(`/tournaments/${opened.id}`, signal);
    },
    field("Name", title),
    field(
      "Format",
      select({ name: "format" }, FORMATS),
      "In a league all games run side by side, which suits play over days. A Swiss pairs each round by the standings, which suits live play.",
    ),
    h(
      "div",
      { class: "pair" },
      field("Players at each table", select({ name: "seats" }, seatCounts)),
      field("Rounds", rounds),
    ),
    pace.element,
    Object.entries(game.options).map(([name, option]) => optionField(name, option)),
    clock.elements,
    field("Who can see it", select({ name: "visibility" }, VISIBILITIES)),
    h(
      "label",
      { class: "inline tick" },
      h("input", { type: "checkbox", name: "rated" }),
      h("span", {}, "Rated: its games count on the leaderboard"),
    ),
    h("div", {}, h("button", { class: "primary" }, "Open the tournament")),
  );
  pace.choose("over_days");
  return element;
}

/**
 * @param {PacedGame} game
 * @param {Record<string, string>} typed
 */
function terms(game, typed) {
  return {
    name: typed.title,
    game: game.id,
    format: typed.format,
    seats: Number(typed.seats),
    rounds: typed.rounds ? Number(typed.rounds) : undefined,
    options: chosenOptions(game, typed),
    clock: chosenClock(typed),
    visibility: typed.visibility,
    rated: "rated" in typed,
  };
}
