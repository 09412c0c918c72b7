/** The page with the form that opens a table. */

/** @import { PacedGame } from "../new-table/pace.js" */
/** @import { PageContext } from "../shell/types.js" */

import { chosenClock, clockFields } from "../new-table/clock.js";
import { lengthEstimate } from "../new-table/length.js";
import { paceChoice, setPaceOptions } from "../new-table/pace.js";
import { chosenSeats, isBot, seatPlan } from "../new-table/seats.js";
import { h } from "../shell/dom.js";
import { field, form, select } from "../shell/forms.js";
import { gameTabs, offeredGame } from "../shell/games.js";
import { chosenOptions, optionField } from "../shell/options.js";
import { openTable } from "../shell/seating.js";
import { setTitle } from "../shell/site.js";

const VISIBILITIES = [
  ["unlisted", "Unlisted: anyone with the link"],
  ["public", "Public: also in the lobby"],
  ["private", "Private: invited players only"],
];
const RATED = "Rated: it counts on the leaderboard";

/** @param {PageContext} context */
export async function page({ parts: [id], signal }) {
  const game = /** @type {PacedGame} */ (await offeredGame(id));
  setTitle("New table", game.title);
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "New table"),
    await gameTabs("#/new", game.id),
    h("div", { class: "panel new-table" }, tableForm(game, signal)),
  );
}

/**
 * @param {PacedGame} game
 * @param {AbortSignal} signal
 */
function tableForm(game, signal) {
  const pace = paceChoice((chosen) => {
    clock.setPace(chosen);
    setPaceOptions(element, game, chosen);
  });
  const clock = clockFields(game.paces, pace.show);
  const seats = seatPlan(game);
  const length = lengthEstimate(game, signal);
  const rated = ratedBox();
  const visibility = select(
    { name: "visibility", onchange: () => seats.allowOpen(visibility.value !== "private") },
    VISIBILITIES,
  );
  const element = form(
    async (typed) => openTable(terms(game, typed)),
    pace.element,
    seats.elements,
    Object.entries(game.options).map(([name, option]) => optionField(name, option)),
    length.element,
    clock.elements,
    field("Who can see it", visibility),
    rated.element,
    h("div", {}, h("button", { class: "primary" }, "Open the table")),
  );
  function update() {
    const typed = Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, `${value}`]));
    const chosen = terms(game, typed);
    rated.offer(!chosen.seats.some(isBot));
    length.show(chosen, typed.pace === "live");
  }
  element.addEventListener("input", update);
  element.addEventListener("change", update);
  pace.choose("over_days");
  update();
  return element;
}

/**
 * @param {PacedGame} game
 * @param {Record<string, string>} typed
 */
function terms(game, typed) {
  return {
    game: game.id,
    seats: chosenSeats(typed),
    options: chosenOptions(game, typed),
    clock: chosenClock(typed),
    visibility: typed.visibility,
    rated: "rated" in typed,
  };
}

function ratedBox() {
  const box = h("input", { type: "checkbox", name: "rated" });
  const words = h("span");
  return {
    element: h("label", { class: "inline tick" }, box, words),
    /** @param {boolean} offered */
    offer(offered) {
      box.disabled = !offered;
      box.checked &&= offered;
      words.textContent = offered ? RATED : "Not rated: a game with a bot cannot count on the leaderboard";
    },
  };
}
