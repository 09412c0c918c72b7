/** Draws a seat: its money, its reserve, its cards and its penalties. */

/** @import { Crew, Scene } from "./state.js" */

import { h } from "../../shell/dom.js";
import { crewName, gangster, penaltyIcon } from "./art.js";
import { cardBack, revealedCard } from "./cards.js";
import { confinements, KINDS, sizeOf } from "./state.js";
import { hand, reserve } from "./turn.js";

const MOST_ROUNDS = 5;

/**
 * @param {Scene} scene
 * @param {number} seat
 */
export function rivalGang(scene, seat) {
  const { seats, secrets } = scene.view.state;
  const cards = secrets ? secrets.hands[seat].map(revealedCard) : seats[seat].backs.map(cardBack);
  return h(
    "div",
    { class: "gang" },
    nameplate(scene, seat),
    h(
      "div",
      { class: "holdings" },
      figures(seats[seat], seat, `In reserve: ${crewName(seats[seat])}`),
      h("b", { "aria-hidden": true }, sizeOf(seats[seat])),
      h("div", { class: "backs" }, cards),
    ),
    penalties(scene, seat),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string[]} cards
 */
export function ownGang(scene, seat, cards) {
  return h(
    "div",
    { class: "own" },
    h("div", { class: "gang" }, nameplate(scene, seat), reserve(scene, seat), penalties(scene, seat)),
    hand(scene, cards),
  );
}

/**
 * @param {Crew} crew
 * @param {number} seat
 * @param {string} label
 */
export function figures(crew, seat, label) {
  const all = KINDS.flatMap((kind) => Array.from({ length: crew[kind] }, () => h("span", {}, gangster(kind, seat))));
  return h("div", { class: "figures", role: "img", "aria-label": label, title: label }, all);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function nameplate(scene, seat) {
  const { money } = scene.view.state.seats[seat];
  return h("div", { class: "nameplate" }, scene.plate(seat), h("b", { class: "money" }, `$${money}`));
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function penalties(scene, seat) {
  const { seats, last_round } = scene.view.state;
  const { killed, banished } = seats[seat];
  const items = [
    ...confinements(scene, seat).map(({ place, back_for }) =>
      h(
        "li",
        {},
        penaltyIcon(place),
        `In ${place}${last_round || back_for > MOST_ROUNDS ? " to the end" : `, back for round ${back_for}`}`,
      ),
    ),
    killed > 0 && h("li", {}, penaltyIcon("gun"), `${killed} killed`),
    banished && h("li", {}, penaltyIcon("banishment"), "Banished from Cincinnati"),
  ].filter(Boolean);
  return items.length > 0 && h("ul", { class: "penalties" }, items);
}
