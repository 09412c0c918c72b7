/** Draws the viewer's hand and the prompt for their turn. */

/** @import { Scene } from "./state.js" */

import { h } from "../../shell/dom.js";
import { listed } from "../../shell/words.js";
import { arranged, cardFace, cardName, cardSign, suitName } from "./cards.js";
import { isPlannable, planControls, toggleForPlan } from "./plan.js";

const PASSED_CARDS = 3;
const PASS_OFFSET = { left: 1, across: 2, right: 3, none: 0 };

/**
 * @param {Scene} scene
 * @param {string[]} cards
 */
export function hand(scene, cards) {
  const pieces = arranged(cards).map((card) => cardButton(scene, card));
  return h("div", { class: "hand", role: "group", "aria-label": "Your hand" }, pieces);
}

/** @param {Scene} scene */
export function turnPrompt(scene) {
  const { view, legal, draft } = scene;
  const { phase, direction, trick, tricks, received } = view.state;
  if (scene.planning) return planControls(scene);
  if (!legal.length || view.you === null) return scene.prompt();
  if (phase === "passing") {
    const cards = draft.cards ?? [];
    const ready = cards.length === PASSED_CARDS;
    const onclick = () => scene.send({ type: "pass", cards });
    return scene.prompt(
      `Choose three cards for ${view.seats[(view.you + PASS_OFFSET[direction]) % 4].name}.`,
      h("button", { class: "primary", key: "pass", disabled: !ready, onclick }, `Pass ${direction}`),
    );
  }
  const receivedNote = !tricks.length && received?.length ? `You were passed ${listed(received.map(cardSign))}. ` : "";
  if (!trick.length) return scene.prompt(`${receivedNote}Your lead.`);
  const led = suitName(trick[0].card);
  return scene.prompt(
    `${receivedNote}Your turn: ${suitName(legal[0].card) === led ? `follow ${led}` : `you have no ${led}`}.`,
  );
}

/**
 * @param {Scene} scene
 * @param {string} card
 */
function cardButton(scene, card) {
  const { view, legal, draft, planning } = scene;
  const { phase, tricks, received } = view.state;
  const passing = phase === "passing";
  const choosing = passing || planning;
  const active = planning || legal.length > 0;
  const chosen = draft.cards?.includes(card) ?? false;
  const allowed = planning
    ? isPlannable(view, card)
    : legal.some((action) => (passing ? (draft.cards?.length ?? 0) < PASSED_CARDS : action.card === card));
  const barred = active && !passing && !allowed;
  function use() {
    if (planning) toggleForPlan(scene, card);
    else if (passing) toggleForPass(scene, card);
    // An illegal card is sent too, so that the server's refusal gives the reason.
    else scene.send({ type: "play", card });
  }
  return h(
    "button",
    {
      class: ["piece", chosen ? "chosen" : allowed && "legal", barred && "barred", choosing && "choosing"],
      key: card,
      "aria-label": cardName(card) + (barred ? ", not playable" : ""),
      "aria-pressed": choosing ? chosen : null,
      "aria-disabled": !active,
      onclick: active && use,
    },
    cardFace(card),
    !tricks.length && received?.includes(card) && h("small", { class: "new" }, "new"),
  );
}

/**
 * @param {Scene} scene
 * @param {string} card
 */
function toggleForPass(scene, card) {
  const cards = scene.draft.cards ?? [];
  if (cards.length === PASSED_CARDS && !cards.includes(card))
    return scene.explain("You have chosen three. Put one back first.");
  scene.draft.cards = cards.includes(card) ? cards.filter((other) => other !== card) : [...cards, card];
  scene.redraw();
}
