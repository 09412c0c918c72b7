/** The Boss's table: the other gangs, the row of cities, and the viewer's gang and hand. */

/** @import { Entry, View } from "../../shell/types.js" */
/** @import { Outcome, Scene, State } from "./state.js" */

import { h } from "../../shell/dom.js";
import { seatMark } from "../../shell/marks.js";
import { badge, CITIES } from "./art.js";
import { chip } from "./cards.js";
import { own, rival } from "./gang.js";
import { across, row } from "./row.js";
import { advice } from "./turn.js";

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
 * "the Detroit 3" as "the Detroit $3".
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
  // The next deal follows a round at once, so its rewards stay above the row until a card is played.
  const justSettled = state.phase === "over" || state.cities.every((city) => !city.played.length);
  return [
    h("div", { class: "status" }, progress(scene), police(scene)),
    h(
      "div",
      { class: "rivals", vars: { rivals: rivals.length } },
      rivals.map((seat) => rival(scene, seat)),
    ),
    justSettled && settlement(scene),
    row(scene),
    advice(scene),
    you !== null && state.hand && own(scene, you, state.hand),
    !justSettled && settlement(scene),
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
        order.flatMap((seat, place) => [place > 0 && "›", seatMark(seat)]),
      ),
    ),
  );
}

/** @param {Scene} scene */
function police({ view, fresh }) {
  const { police, secrets } = view.state;
  const turned = fresh.some((fact) => fact.type === "police_turned");
  const cards = Array.from({ length: POLICE_CARDS }, (_, place) => {
    const down = place >= police.length;
    const card = down ? secrets?.police_pile[place - police.length] : police[place];
    const classes = [down && "down", turned && place === police.length - 1 && "arriving"];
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
function settlement(scene) {
  const { history } = scene.view.state;
  const outcomes = history.at(-1);
  if (!outcomes) return null;
  const revealed = scene.fresh.some((fact) => fact.type === "round_ended");
  return h(
    "section",
    { class: ["settlement", revealed && "revealed"] },
    h("h2", {}, `Rewards of round ${history.length}`),
    h(
      "ol",
      { vars: across(outcomes.length) },
      outcomes.map((each, place) => outcome(scene, each, place)),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {Outcome} outcome
 * @param {number} place
 */
function outcome({ view }, { city, reward, winner }, place) {
  const name = winner === null ? "nobody" : view.seats[winner].name;
  return h(
    "li",
    { vars: { place } },
    h("small", {}, CITIES[city].title),
    chip(typeof reward === "number" ? `${city}:${reward}` : reward),
    h("span", { class: "winner", title: name }, winner !== null && seatMark(winner), h("bdi", {}, name)),
  );
}
