/** The viewer's own cards, and what to do with them. */

/** @import { Scene } from "./state.js" */

import { h } from "../../shell/dom.js";
import { listed } from "../../shell/words.js";
import { arranged, cardFace, cardName, cardSign, suitName } from "./cards.js";

const PASSED = 3;
const SEATS_ALONG = { left: 1, across: 2, right: 3, none: 0 };

/**
 * @param {Scene} scene
 * @param {string[]} cards
 */
export function hand(scene, cards) {
  const pieces = arranged(cards).map((card) => held(scene, card));
  return h("div", { class: "hand", role: "group", "aria-label": "Your hand" }, pieces);
}

/** @param {Scene} scene */
export function advice(scene) {
  const { view, legal, draft } = scene;
  const { phase, direction, trick, tricks, received } = view.state;
  if (!legal.length || view.you === null) return scene.prompt();
  if (phase === "passing") {
    const cards = draft.cards ?? [];
    const ready = cards.length === PASSED;
    const onclick = () => scene.send({ type: "pass", cards });
    return scene.prompt(
      `Choose three cards for ${view.seats[(view.you + SEATS_ALONG[direction]) % 4].name}.`,
      h("button", { class: "primary", key: "pass", disabled: !ready, onclick }, `Pass ${direction}`),
    );
  }
  const gift = !tricks.length && received?.length ? `You were passed ${listed(received.map(cardSign))}. ` : "";
  if (!trick.length) return scene.prompt(`${gift}Your lead.`);
  const led = suitName(trick[0].card);
  return scene.prompt(`${gift}Your turn: ${suitName(legal[0].card) === led ? `follow ${led}` : `you have no ${led}`}.`);
}

/**
 * @param {Scene} scene
 * @param {string} card
 */
function held(scene, card) {
  const { legal, draft } = scene;
  const { phase, tricks, received } = scene.view.state;
  const passing = phase === "passing";
  const chosen = draft.cards?.includes(card) ?? false;
  const allowed = legal.some((action) => (passing ? (draft.cards?.length ?? 0) < PASSED : action.card === card));
  const barred = legal.length > 0 && !passing && !allowed;
  return h(
    "button",
    {
      class: ["piece", chosen ? "chosen" : allowed && "legal", barred && "barred", passing && "passing"],
      key: card,
      "aria-label": cardName(card) + (barred ? ", not playable" : ""),
      "aria-pressed": passing ? chosen : null,
      "aria-disabled": !legal.length,
      // A barred card is sent all the same, so that the reason comes from the rules themselves.
      onclick: () => legal.length && (passing ? choose(scene, card) : scene.send({ type: "play", card })),
    },
    cardFace(card),
    !tricks.length && received?.includes(card) && h("small", { class: "new" }, "new"),
  );
}

/**
 * @param {Scene} scene
 * @param {string} card
 */
function choose(scene, card) {
  const cards = scene.draft.cards ?? [];
  if (cards.length === PASSED && !cards.includes(card))
    return scene.explain("You have chosen three. Put one back first.");
  scene.draft.cards = cards.includes(card) ? cards.filter((other) => other !== card) : [...cards, card];
  scene.redraw();
}
