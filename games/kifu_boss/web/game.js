/** Draws a game of The Boss: the other gangs, the row of cities, and the viewer's gang and hand. */

/** @import { Entry, View } from "../../shell/types.js" */
/** @import { Outcome, Scene, State } from "./state.js" */

import { h } from "../../shell/dom.js";
import { seatMark } from "../../shell/marks.js";
import { badge, CITIES } from "./art.js";
import { chip } from "./cards.js";
import { ownGang, rivalGang } from "./gang.js";
import { columnCounts, row } from "./row.js";
import { turnPrompt } from "./turn.js";

export { rules } from "./rules.js";

export const scoreName = "Money";

const LAPS = 5;
const POLICE_CARDS = 5;
const TITLES = Object.values(CITIES).map((city) => city.title);
const NUMBER_CARD = new RegExp(`(\\bthe (?:${TITLES.join("|")}) )(?=\\d\\b)`, "g");

/** @param {View<State>} view */
export function score({ state }) {
  return state.seats.map((seat) => seat.money);
}

/** @param {Entry} entry */
export function pause({ facts }) {
  const types = facts.map((fact) => fact.type);
  if (types.includes("round_ended")) return 3500;
  if (types.includes("police_turned")) return 1600;
  return types.includes("held") ? 350 : 850;
}

/**
 * Adds a dollar sign to the money cards in a sentence: "the Detroit 3" becomes "the Detroit $3".
 * @param {string} text
 */
export function reword(text) {
  return text.replace(NUMBER_CARD, "$1$$");
}

/** @param {Scene} scene */
export function draw(scene) {
  const { state, you } = scene.view;
  const seats = state.seats.map((_, step) => (step + (you ?? 0)) % state.seats.length);
  const rivals = seats.filter((seat) => seat !== you);
  // The last round's rewards are drawn above the row until a card is played, because the next deal follows at once.
  const justScored = state.phase === "over" || state.cities.every((city) => !city.played.length);
  return [
    h("div", { class: "status" }, progress(scene), police(scene)),
    h(
      "div",
      { class: "rivals", vars: { rivals: rivals.length } },
      rivals.map((seat) => rivalGang(scene, seat)),
    ),
    justScored && roundRewards(scene),
    row(scene),
    turnPrompt(scene),
    you !== null && state.hand && ownGang(scene, you, state.hand),
    !justScored && roundRewards(scene),
  ];
}

/** @param {Scene} scene */
function progress({ view }) {
  const { round, lap, order, last_round } = view.state;
  const names = order.map((seat) => view.seats[seat].name).join(", then ");
  return h(
    "p",
    { class: "progress" },
    h("b", {}, `Round ${round}`),
    last_round && h("strong", {}, "Last round"),
    h(
      "span",
      {},
      `Lap ${lap} of ${LAPS} `,
      h(
        "span",
        { class: "order", role: "img", "aria-label": `Order: ${names}`, title: names },
        order.flatMap((seat, index) => [index > 0 && "›", seatMark(seat)]),
      ),
    ),
  );
}

/** @param {Scene} scene */
function police({ view, fresh }) {
  const { police, secrets } = view.state;
  const turned = fresh.some((fact) => fact.type === "police_turned");
  const cards = Array.from({ length: POLICE_CARDS }, (_, index) => {
    const down = index >= police.length;
    const card = down ? secrets?.police_pile[index - police.length] : police[index];
    const classes = [down && "down", turned && index === police.length - 1 && "arriving"];
    return h(
      "li",
      { class: classes },
      card && [badge(card), card],
      down && h("span", { class: "unseen" }, "face down"),
    );
  });
  return h(
    "div",
    { class: "police" },
    h("p", {}, h("b", {}, "Police"), h("small", {}, "Three of a colour end the game")),
    h("ol", { "aria-label": "Police cards" }, cards),
  );
}

/** @param {Scene} scene */
function roundRewards(scene) {
  const { history } = scene.view.state;
  const outcomes = history.at(-1);
  if (!outcomes) return null;
  const revealed = scene.fresh.some((fact) => fact.type === "round_ended");
  return h(
    "section",
    { class: ["round-rewards", revealed && "revealed"] },
    h("h2", {}, `Rewards of round ${history.length}`),
    h(
      "ol",
      { vars: columnCounts(outcomes.length) },
      outcomes.map((each, index) => outcome(scene, each, index)),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {Outcome} outcome
 * @param {number} index
 */
function outcome({ view }, { city, reward, winner }, index) {
  const name = winner === null ? "nobody" : view.seats[winner].name;
  return h(
    "li",
    { vars: { place: index } },
    h("small", {}, CITIES[city].title),
    chip(typeof reward === "number" ? `${city}:${reward}` : reward),
    h("span", { class: "winner", title: name }, winner !== null && seatMark(winner), h("bdi", {}, name)),
  );
}
