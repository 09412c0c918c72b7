/** Draws a seat: its money, its reserve, its cards and its penalties. */

/** @import { Scene } from "./state.js" */

import { h } from "../../shell/dom.js";
import { crewName, gangster, penaltyIcon } from "./art.js";
import { cardBack, revealedCard } from "./cards.js";
import { confinements, KINDS } from "./state.js";

const MOST_ROUNDS = 5;

/**
 * @param {Scene} scene
 * @param {number} seat
 */
export function gang(scene, seat) {
  const { seats, secrets } = scene.view.state;
  const cards = secrets ? secrets.hands[seat].map(revealedCard) : seats[seat].backs.map(cardBack);
  const label = `In reserve: ${crewName(seats[seat])}`;
  const tally = KINDS.flatMap((kind) => [gangster(kind, seat), h("b", {}, seats[seat][kind])]);
  return h(
    "div",
    { class: "gang" },
    h("div", { class: "nameplate" }, scene.plate(seat), h("b", { class: "money" }, `$${seats[seat].money}`)),
    h(
      "div",
      { class: "holdings" },
      h("div", { class: "tally", role: "img", "aria-label": label, title: label }, tally),
      h("div", { class: "backs" }, cards),
    ),
    penalties(scene, seat),
  );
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
