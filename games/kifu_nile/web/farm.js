/** Draws one seat's area: its fields, its speculation and whatever else the viewer may see. */

/** @import { Scene, State, Tally } from "./state.js" */

import { h } from "../../shell/dom.js";
import { cardFace } from "./cards.js";
import { icon, waves } from "./icons.js";

/**
 * @param {Scene} scene
 * @param {number} seat
 */
export function farm(scene, seat) {
  const { state, you } = scene.view;
  const { hand_size, storage_size, fields, speculation } = state.seats[seat];
  const grown = state.crops.filter((crop) => fields[crop]);
  const { secrets } = state;
  return h(
    "div",
    { class: ["farm", seat === you && "own"] },
    scene.plate(
      seat,
      h("span", {}, "Hand ", h("b", {}, hand_size)),
      h("span", {}, "Stored ", h("b", {}, storage_size)),
    ),
    h(
      "div",
      { class: "land" },
      grown.map((crop) => field(scene, seat, crop)),
      !grown.length && h("small", { class: "no-fields" }, "No fields"),
      speculation.length > 0 && h("figure", { class: "bets" }, speculation.map(cardFace), h("figcaption", {}, "Bet")),
    ),
    secrets &&
      h(
        "div",
        { class: "secrets" },
        h("small", {}, "Hand"),
        h("div", { class: "shown" }, secrets.hands[seat].map(cardFace)),
        h("small", {}, "Storage"),
        stored(state, secrets.storages[seat]),
      ),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} crop
 */
function field({ view, fresh }, seat, crop) {
  const size = view.state.seats[seat].fields[crop];
  const flooded = view.state.flood.includes(crop);
  const planted = fresh.some((fact) => fact.type === "planted" && fact.cards.includes(crop));
  return h(
    "div",
    {
      class: ["crop-field", "heap", flooded && "flooded", planted && "planted"],
      vars: { depth: Math.min(3, size - 1) },
      role: "img",
      "aria-label": `Field of ${size} ${crop}${flooded ? ", flooded" : ""}`,
    },
    cardFace(crop),
    h("b", { class: "count" }, size),
    flooded && waves(),
  );
}

/**
 * @param {State} state
 * @param {Tally} storage
 */
function stored({ crops }, storage) {
  const stock = (/** @type {string} */ crop) =>
    h("li", { title: crop }, icon(crop), h("span", { class: "unseen" }, crop), h("b", {}, storage[crop] ?? 0));
  return h("ul", { class: "stocks", "aria-label": "Storage" }, crops.map(stock));
}
