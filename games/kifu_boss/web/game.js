/** Draws a game of The Boss: the gangs, the row of cities, and the viewer's reserve and hand. */

/** @import { Entry, View } from "../../shell/types.js" */
/** @import { Scene, State } from "./state.js" */

import { h } from "../../shell/dom.js";
import { seatMark } from "../../shell/marks.js";
import { badge, CITIES } from "./art.js";
import { gang } from "./gang.js";
import { row } from "./row.js";
import { hand, reserve, turnPrompt } from "./turn.js";

export { canPlan, planWords } from "./plan.js";
export { recap, recapAfter } from "./recap.js";
export { rules } from "./rules.js";

export const scoreName = "Money";

export const resultLabel = "Money";

const LAPS = 5;
const POLICE_CARDS = 5;
const TITLES = Object.values(CITIES).map((city) => city.title);
const NUMBER_CARD = new RegExp(`(\\bthe (?:${TITLES.join("|")}) )(?=\\d\\b)`, "g");

/** @param {View<State>} view */
export function score({ state }) {
  return state.seats.map((seat) => seat.money);
}

/** @param {number} money */
export function resultWords(money) {
  return `$${money}`;
}

/** @param {Entry} entry */
export function pause({ facts }) {
  const types = facts.map((fact) => fact.type);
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
  const { state, you, status } = scene.view;
  const seats = state.seats.map((_, step) => (step + (you ?? 0)) % state.seats.length);
  return [
    h("div", { class: "status" }, progress(scene), police(scene)),
    h(
      "div",
      { class: "gangs", vars: { gangs: seats.length } },
      seats.map((seat) => gang(scene, seat)),
    ),
    row(scene),
    scene.actionBar(
      turnPrompt(scene),
      you !== null &&
        state.hand &&
        status === "playing" &&
        h("div", { class: "own" }, reserve(scene, you), hand(scene, state.hand)),
    ),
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
      card && [badge(card), h("span", { class: "colour" }, card)],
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
