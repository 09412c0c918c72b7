/** Draws a game of Hearts: four seats around the current trick. */

/** @import { Entry, View } from "../../shell/types.js" */
/** @import { Play, Scene, State } from "./state.js" */

import { h } from "../../shell/dom.js";
import { seatMark } from "../../shell/marks.js";
import { counted } from "../../shell/words.js";
import { arranged, cardFace, cardSign } from "./cards.js";
import { hand, turnPrompt } from "./hand.js";
import { lastTrick, sideOf } from "./state.js";

export { canPlan, planWords } from "./plan.js";
export { recap, recapAfter } from "./recap.js";
export { rules } from "./rules.js";

export const scoreName = "Score, less the points taken in the hand";

export const resultLabel = "Points left";

const ARROWS = { left: "←", across: "↑", right: "→", none: "" };

/** @param {View<State>} view */
export function score({ state }) {
  return state.seats.map((seat) => seat.score - (state.phase === "over" ? 0 : seat.taken));
}

/** @param {Entry} entry */
export function pause({ facts }) {
  const types = facts.map((fact) => fact.type);
  if (types.includes("trick_taken")) return 1400;
  return types.includes("card_played") || types.includes("tricks_began") ? 600 : 0;
}

/**
 * Replaces card codes in a sentence with suit symbols.
 * It does so only after words that introduce a card, because a player may be called "AS".
 * @param {string} text
 */
export function reword(text) {
  const cards =
    /(?<=\b(?:played|dealt|away|received|holds?|with|no|lead|named|Play|Pass) )(?:[2-9TJQKA][CDHS]\b(?:, | and )?)+/g;
  return text.replace(cards, (list) => list.replace(/[2-9TJQKA][CDHS]/g, cardSign));
}

/** @param {Scene} scene */
export function draw(scene) {
  const { state } = scene.view;
  return [
    h(
      "div",
      { class: "round" },
      status(state),
      state.seats.map((_, seat) => seatArea(scene, seat)),
      trickArea(scene),
      previousTrick(scene),
    ),
    state.history.length > 0 && scoreSheet(scene),
    scene.actionBar(turnPrompt(scene), state.hand && hand(scene, state.hand)),
  ];
}

/** @param {State} state */
function status({ hand_number, phase, tricks, hearts_broken }) {
  return h(
    "p",
    { class: "status" },
    h("b", {}, `Hand ${hand_number}`),
    phase === "playing" && [
      h("span", {}, `Trick ${tricks.length + 1} of 13`),
      h("span", {}, hearts_broken ? "Hearts broken" : "No hearts yet"),
    ],
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function seatArea(scene, seat) {
  const { state, you } = scene.view;
  const { score, taken, hand_size } = state.seats[seat];
  const revealed = state.secrets?.hands[seat];
  const backs = Array.from({ length: hand_size }, () => h("i", { class: "back" }));
  return h(
    "div",
    { class: ["place", sideOf(scene, seat)] },
    scene.plate(seat, h("span", {}, "Score ", h("b", {}, score)), h("span", {}, "Taken ", h("b", {}, taken))),
    revealed
      ? h("div", { class: "shown" }, arranged(revealed).map(cardFace))
      : seat !== you && h("div", { class: "backs", role: "img", "aria-label": counted(hand_size, "card") }, backs),
  );
}

/** @param {Scene} scene */
function trickArea(scene) {
  const { state, seats } = scene.view;
  const taken = displayedTrick(scene);
  if (taken) {
    const points = taken.points ? counted(taken.points, "point") : "it";
    const caption = h("p", { class: "caption" }, h("bdi", {}, seats[taken.winner].name), ` takes ${points}`);
    return h(
      "div",
      { class: "trick" },
      taken.plays.map((play) => playedCard(scene, play, taken.winner)),
      caption,
    );
  }
  if (state.phase !== "passing")
    return h(
      "div",
      { class: "trick" },
      state.trick.map((play) => playedCard(scene, play)),
    );
  const arrow = h("b", { "aria-hidden": true }, ARROWS[state.direction]);
  return h("div", { class: "trick" }, h("p", { class: "direction" }, arrow, `Passing ${state.direction}`));
}

/**
 * The finished trick to display, or null. A trick stays on display until the next move.
 * @param {Scene} scene
 */
function displayedTrick(scene) {
  const taken = lastTrick(scene);
  return taken && (taken.n === scene.view.n || scene.view.state.phase === "over") ? taken : null;
}

/**
 * @param {Scene} scene
 * @param {Play} play
 * @param {number} [winner]
 */
function playedCard(scene, { seat, card }, winner) {
  const arriving = scene.fresh.some((fact) => fact.type === "card_played" && fact.card === card);
  const classes = ["played", sideOf(scene, seat), arriving && "arriving", seat === winner && "winning"];
  return h("div", { class: classes }, h("span", { class: "unseen" }, scene.view.seats[seat].name), cardFace(card));
}

/** @param {Scene} scene */
function previousTrick(scene) {
  const taken = lastTrick(scene);
  if (!taken || displayedTrick(scene)) return null;
  return h(
    "figure",
    { class: "previous" },
    h("figcaption", { title: scene.view.seats[taken.winner].name }, "Last trick ", seatMark(taken.winner)),
    h(
      "div",
      { class: "shown" },
      taken.plays.map((play) => cardFace(play.card)),
    ),
  );
}

/** @param {Scene} scene */
function scoreSheet({ view }) {
  const { history, seats } = view.state;
  const head = h(
    "tr",
    {},
    h("th", {}, "Lost in hand"),
    history.map((_, hand) => h("th", {}, hand + 1)),
    h("th", {}, "Score"),
  );
  const rows = view.seats.map(({ seat, name }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, seatMark(seat), " ", h("bdi", {}, name)),
      history.map((lost) => h("td", {}, lost[seat] || "–")),
      h("td", {}, h("b", {}, seats[seat].score)),
    ),
  );
  const props = { class: "sheet", key: "sheet", tabindex: 0, role: "group", "aria-label": "Score sheet" };
  return h("div", props, h("table", {}, h("thead", {}, head), h("tbody", {}, rows)));
}
