/** Draws the viewer's hand and storage, from which the cards of a move are chosen. */

/** @import { Scene, Tally } from "./state.js" */

import { h } from "../../shell/dom.js";
import { spelled } from "../../shell/words.js";
import { NO_MOVE, PRICE } from "./actions.js";
import { cardFace, cardName } from "./cards.js";
import { icon, waves } from "./icons.js";
import { stocks } from "./state.js";

// A hand with more kinds of card than this is drawn smaller on a phone.
const KINDS_IN_A_ROW = 5;

/**
 * Draws the hand as one pile for each kind of card, so that it fits in the action bar however large it grows.
 * @param {Scene} scene
 * @param {string[]} cards
 */
export function hand(scene, cards) {
  const piles = [...new Set(cards)].map((card) => pile(scene, card, countOf(card, cards)));
  const props = { class: ["hand", piles.length > KINDS_IN_A_ROW && "large"], role: "group", "aria-label": "Your hand" };
  return h("div", props, cards.length ? piles : h("small", {}, "Your hand is empty"));
}

/**
 * @param {Scene} scene
 * @param {Tally} stored
 */
export function storage(scene, stored) {
  const { state } = scene.view;
  const counts = stocks(state, stored);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  const jars = state.crops.map((crop, index) =>
    jar(scene, crop, counts[index], counts[index] === fewest && fewest < most),
  );
  return h(
    "div",
    { class: "storage", role: "group", "aria-label": "Your storage" },
    h("p", {}, h("b", {}, "Storage"), " Your scarcest crop decides"),
    h("div", { class: "jars" }, jars),
  );
}

/**
 * Draws the cards of one kind as a button. A click chooses one more, or puts them back once all are chosen.
 * @param {Scene} scene
 * @param {string} card
 * @param {number} count
 */
function pile(scene, card, count) {
  const { legal, draft, view } = scene;
  const chosen = draft.hand ?? [];
  const taken = countOf(card, chosen);
  const flooded = view.state.flood.includes(card);
  const usable = canPay(scene) || legal.some((action) => action.cards?.includes(card));
  function onclick() {
    if (!legal.length) return scene.explain(NO_MOVE);
    draft.hand = taken === count ? chosen.filter((other) => other !== card) : [...chosen, card];
    scene.redraw();
  }
  return h(
    "button",
    {
      class: ["piece", "heap", taken ? "chosen" : usable && "legal"],
      vars: { depth: Math.min(2, count - 1) },
      key: `hand-${card}`,
      "aria-label": `${count} ${cardName(card)} in hand${flooded ? ", flooded" : ""}${taken ? `, ${taken} chosen` : ""}`,
      "aria-pressed": taken > 0,
      "aria-disabled": !legal.length,
      onclick,
    },
    cardFace(card),
    count > 1 && h("b", { class: "count" }, taken ? `${taken}/${count}` : count),
    flooded && waves(),
  );
}

/**
 * Draws one crop's storage as a button. A click chooses one more card, or clears the choice once no more can be.
 * @param {Scene} scene
 * @param {string} crop
 * @param {number} count
 * @param {boolean} scarcest
 */
function jar(scene, crop, count, scarcest) {
  const { legal, draft, view, fresh } = scene;
  const chosen = draft.storage ?? [];
  const taken = countOf(crop, chosen);
  const filled = fresh.some((fact) => fact.type === "harvested" && fact.seat === view.you && fact.crop === crop);
  function onclick() {
    if (!legal.length) return scene.explain(NO_MOVE);
    if (!count) return scene.explain(`You have no ${crop} in storage. Grow it, and each flood of ${crop} stores one.`);
    const paid = chosen.length + (draft.hand?.length ?? 0);
    const full = taken === count || (taken > 0 && paid >= PRICE);
    draft.storage = full ? chosen.filter((other) => other !== crop) : [...chosen, crop];
    scene.redraw();
  }
  return h(
    "button",
    {
      class: [
        "piece",
        "jar",
        taken ? "chosen" : count > 0 && canPay(scene) && "legal",
        scarcest && "scarcest",
        filled && "filled",
      ],
      key: `storage-${crop}`,
      "aria-label": `${count} ${crop} in storage${taken ? `, ${taken} chosen` : ""}`,
      "aria-pressed": taken > 0,
      "aria-disabled": !legal.length,
      title: spelled(crop),
      onclick,
    },
    icon(crop),
    h("b", {}, count),
    h("small", {}, taken ? `pay ${taken}` : scarcest && "least"),
  );
}

/**
 * @param {string} card
 * @param {string[]} cards
 */
function countOf(card, cards) {
  return cards.filter((other) => other === card).length;
}

/** @param {Scene} scene */
function canPay({ legal, view }) {
  const { hand_size, storage_size } = view.state.seats[view.you ?? 0];
  return legal.length > 0 && hand_size + storage_size >= PRICE;
}
