import { h } from "../../shell/dom.js";

/** @param {...string} items */
const points = (...items) => items.map((item) => h("li", {}, item));

export function rules() {
  return [
    h(
      "p",
      {},
      "You plant fields, and floods move their cards into your storage. Whoever has stored the most of their scarcest crop wins, so you need some of everything.",
    ),
    h("h3", {}, "A turn"),
    h(
      "ol",
      {},
      points(
        "A card is turned as the flood. Each field of a crop that it shows gives one card to its owner's storage.",
        "You may trade, as often as you like. Two cards from your hand or storage buy one card at the market, or make an offering, which turns a new flood.",
        "You plant, speculate or pass.",
        "You draw two cards.",
      ),
    ),
    h("h3", {}, "Planting"),
    h("p", {}, "A flooded crop cannot be planted, and no crop has more than one field. You may plant one of these:"),
    h(
      "ul",
      {},
      points(
        "Two or more cards of one crop. If someone else grows it you need more cards than their field has, and that field is lost.",
        "One card each of two crops that nobody else grows.",
        "Any cards of crops that you already grow.",
      ),
    ),
    h("h3", {}, "Speculating"),
    h(
      "p",
      {},
      "A speculation card shows two crops. Lay one or two as a bet on the flood that opens the next turn. Each that shows a flooded crop earns you three cards.",
    ),
    h("h3", {}, "The locust"),
    h(
      "p",
      {},
      "Whenever it is drawn, it eats the largest field on the table, or all that tie for largest. It returns with each reshuffle.",
    ),
    h("h3", {}, "The end"),
    h(
      "p",
      {},
      "The game ends when the deck runs out with no reshuffle left. Compare everyone's scarcest crop, then the next scarcest, and so on. Hands and fields count for nothing.",
    ),
    h("h3", {}, "At this table"),
    h(
      "p",
      {},
      "Point at cards in your hand or jars in your storage to choose them, then at Market, Offering, Plant or Speculate. Point at a pile or a jar again to choose another card from it. With a keyboard, use the arrow keys or Tab, and Enter.",
    ),
  ];
}
