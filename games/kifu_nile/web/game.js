/** Draws a table of Nile: the other seats above the river, and the viewer's seat below it. */

/** @import { Entry, View } from "../../shell/types.js" */
/** @import { Scene, State } from "./state.js" */

import { h } from "../../shell/dom.js";
import { actions, instruction } from "./actions.js";
import { farm } from "./farm.js";
import { hand, storage } from "./holdings.js";
import { icon } from "./icons.js";
import { river } from "./river.js";
import { stocks } from "./state.js";

export { rules } from "./rules.js";

export const scoreName = "Full sets of crops in storage";

export const resultLabel = "Crops stored, scarcest first";

const NOTABLE_FACTS = ["locust_struck", "field_outnumbered", "speculation_settled", "reshuffled"];

/**
 * Returns each seat's count of its scarcest crop, plus the fraction of crops that it has more of.
 * @param {View<State>} view
 */
export function score({ state }) {
  return state.seats.map((_, seat) => {
    const counts = stocks(state, state.secrets?.storages[seat] ?? {});
    const sets = Math.min(...counts);
    return Number((sets + counts.filter((count) => count > sets).length / counts.length).toFixed(2));
  });
}

/** @param {number[]} counts */
export function resultWords(counts) {
  return counts.join(", ");
}

/** @param {Entry} entry */
export function pause({ facts }) {
  if (facts.some((fact) => NOTABLE_FACTS.includes(fact.type))) return 2200;
  return facts.some((fact) => fact.type === "flooded") ? 1300 : 600;
}

/** @param {string} text */
export function reword(text) {
  return text.replace(/\b(papyrus|wheat|lettuce|castor|flax|grape)\+(?=wheat|lettuce|castor|flax|grape|onion)/g, "$1/");
}

/** @param {Scene} scene */
export function draw(scene) {
  const { state, you, status } = scene.view;
  const seats = state.seats.map((_, step) => (step + (you ?? 0)) % state.seats.length);
  const others = seats.filter((seat) => seat !== you);
  return [
    h(
      "div",
      { class: ["bank", others.length > 2 && "crowded"], vars: { across: others.length } },
      others.map((seat) => farm(scene, seat)),
    ),
    h(
      "div",
      { class: "needed" },
      river(scene),
      news(scene),
      you !== null && h("div", { class: "home" }, farm(scene, you), state.storage && storage(scene, state.storage)),
    ),
    scene.actionBar(
      instruction(scene),
      state.hand && hand(scene, state.hand),
      state.hand && status === "playing" && actions(scene),
    ),
  ];
}

/**
 * Lists the effects of the last move that the table no longer shows.
 * @param {Scene} scene
 */
function news({ feed, view }) {
  const facts = feed.at(-1)?.facts.filter(({ type }) => type === "harvested" || NOTABLE_FACTS.includes(type)) ?? [];
  const items = facts.map(({ type, crop, field, text }) => {
    const pictured = type === "locust_struck" ? "locust" : (crop ?? field?.crop);
    // The feed's sentence for an outnumbered field makes sense only after the one before it.
    const words = field ? `${view.seats[field.seat].name}'s ${field.crop} was outnumbered.` : reword(text);
    return h("li", { class: type }, pictured && icon(pictured), h("span", {}, words));
  });
  return h("ul", { class: "news" }, items);
}
