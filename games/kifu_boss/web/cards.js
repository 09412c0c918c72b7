/** Draws a city card as its face, its back, or a small chip that shows its value. */

import { h } from "../../shell/dom.js";
import { CITIES, landmark, PENALTIES, penaltyIcon } from "./art.js";

/** @param {string} card */
export function cardName(card) {
  const [city, face] = card.split(":");
  return `${CITIES[city].title} ${faceName(face)}`;
}

/** @param {string} card */
export function cardFace(card) {
  const [city, face] = card.split(":");
  return h(
    "span",
    {
      class: "card",
      vars: { city: CITIES[city].ink },
      role: "img",
      "aria-label": cardName(card),
      title: meaning(face),
    },
    h(
      "span",
      { class: "face" },
      sign(face),
      face in PENALTIES && h("small", {}, face === "banishment" ? "banish" : face),
    ),
    landmark(city),
    h("span", { class: "town" }, h("span", {}, CITIES[city].title), h("abbr", {}, CITIES[city].code)),
  );
}

/** @param {string} city */
export function cardBack(city) {
  const { ink, code, title } = CITIES[city];
  const props = { class: "back", vars: { city: ink }, role: "img", "aria-label": `a ${title} card`, title };
  return h("span", props, landmark(city), code);
}

/**
 * Draws another seat's card with its value showing, for a viewer who sees every secret.
 * @param {string} card
 */
export function revealedCard(card) {
  const { ink, code } = CITIES[card.split(":")[0]];
  return h("span", { class: "back", vars: { city: ink }, role: "img", "aria-label": cardName(card) }, chip(card), code);
}

/** @param {string} card */
export function chip(card) {
  const [city, face] = card.split(":");
  const props = {
    class: "chip",
    vars: { city: CITIES[city].ink },
    role: "img",
    "aria-label": faceName(face),
    title: meaning(face),
  };
  return h("span", props, sign(face));
}

/** @param {string} face */
function sign(face) {
  return face in PENALTIES ? penaltyIcon(face) : h("b", {}, faceName(face));
}

/** @param {string} face */
function faceName(face) {
  return face in PENALTIES ? face : `$${face}`;
}

/** @param {string} face */
function meaning(face) {
  return face in PENALTIES ? `${face}: ${PENALTIES[face].effect}` : null;
}
