/**
 * Plans the viewer's next turn, as two steps: a send or a hold, and then a card.
 * A rival may make the send illegal first. The server then holds, if that is listed after it, or else drops both steps.
 */

/** @import { Action, Plan, View } from "../../shell/types.js" */
/** @import { Crew, Scene, State } from "./state.js" */

import { h } from "../../shell/dom.js";
import { CITIES, crewName } from "./art.js";
import { cardName } from "./cards.js";
import { obstacle, pickedSend, shortfall } from "./sends.js";

const HOLD = { type: "hold" };
const SHAPES = ["hold;play", "send;play", "send,hold;play"];

/**
 * A seat that holds a card has a turn left in this round. Its next decision is the send, unless it is in mid-turn.
 * @param {View<State>} view
 */
export function canPlan({ state, waiting_for, you }) {
  return Boolean(state.hand?.length) && !waiting_for.some(({ seat }) => seat === you);
}

/**
 * Says what a plan will do in each case that can still arise. Plans of any other shape are left to the stage.
 * @param {Plan} plan
 * @param {View<State>} view
 */
export function planWords({ steps }, view) {
  const shape = steps.map((step) => step.map(({ type }) => type)).join(";");
  if (!SHAPES.includes(shape) || !view.state.hand?.includes(steps[1][0].card)) return undefined;
  const [[first, fallback], [{ card }]] = steps;
  const play = `then play the ${cardName(card)}`;
  if (first.type === "hold") return [`Send nobody, ${play}.`];
  const send = /** @type {Action & Crew} */ (first);
  const reason = obstacle(view, send.city, send);
  if (reason) return [reason, fallback ? `So send nobody, ${play}.` : "So nothing is played, and you are asked."];
  return [
    `Send ${crewName(send)} to ${CITIES[send.city].title}, ${play}.`,
    `If they cannot take the lead by then, ${fallback ? "send nobody and play that card" : "you are asked"}.`,
  ];
}

/**
 * The prompt while a plan is being made, and what the choices so far would do.
 * @param {Scene} scene
 */
export function planControls(scene) {
  const { view, draft } = scene;
  const first = draft.city ? pickedSend(scene, draft.city) : HOLD;
  const fallback = draft.city && draft.holdInstead ? [HOLD] : [];
  const steps = first && draft.card ? [[first, ...fallback], [{ type: "play", card: draft.card }]] : [];
  function toggle() {
    draft.holdInstead = !draft.holdInstead;
    scene.redraw();
  }
  const change = h("button", { key: "instead", onclick: toggle }, draft.holdInstead ? "Or ask me" : "Or send nobody");
  const unfinished = draft.city && !first ? shortfall(scene, draft.city) : "Nothing is played until you confirm it.";
  const outcome = planWords({ steps, forced: false }, view)?.join(" ") ?? unfinished;
  return [
    h("div", { class: "plan-preview" }, h("p", {}, outcome), draft.city && steps.length > 0 && change),
    scene.planPrompt(draft.card ? "Is that your turn?" : "Choose a card, and any city.", steps),
  ];
}
