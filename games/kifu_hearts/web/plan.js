/**
 * Plans the viewer's next card. The plan is one step: a list of cards, of which the server plays the first that is
 * legal. So the list's first card is also the discard and the lead, and the words here work out each case.
 */

/** @import { Plan, View } from "../../shell/types.js" */
/** @import { Scene, State } from "./state.js" */

import { h } from "../../shell/dom.js";
import { spelled } from "../../shell/words.js";
import { cardSign, pointsOf, suitName } from "./cards.js";

const SUITS = [..."CDSH"];
const RANKS = "23456789TJQKA";
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** @param {View<State>} view */
export function canPlan({ state }) {
  return state.phase === "playing" && Boolean(state.hand?.length);
}

/**
 * Says what a plan will do in each case that can arise. Other plans than one step of cards are left to the stage.
 * @param {Plan} plan
 * @param {View<State>} view
 */
export function planWords({ steps }, view) {
  if (steps.length !== 1 || !canPlan(view) || steps[0].some(({ type }) => type !== "play")) return undefined;
  const cards = steps[0].map(({ card }) => card).filter((card) => view.state.hand?.includes(card));
  /** @type {Map<string | undefined, string[]>} */
  const suitsByAnswer = new Map();
  for (const suit of suitsToAnswer(view)) {
    const answer = cards.find((card) => answers(view, suit).includes(card));
    suitsByAnswer.set(answer, [...(suitsByAnswer.get(answer) ?? []), suitName(`2${suit}`)]);
  }
  const sentences = [...suitsByAnswer].map(
    ([card, suits]) => `${spelled(either.format(suits))} led: ${card ? `play ${cardSign(card)}` : "you are asked"}.`,
  );
  return mayLead(view) ? [...sentences, `If you win this trick: ${leadWords(view.state, cards)}.`] : sentences;
}

/**
 * The prompt while a plan is being made, and what the cards chosen so far would do.
 * @param {Scene} scene
 */
export function planControls(scene) {
  const { view, draft } = scene;
  const cards = draft.cards ?? [];
  const steps = cards.length ? [cards.map((card) => ({ type: "play", card }))] : [];
  const isVoid = suitsToAnswer(view).some((suit) => !view.state.hand?.some((card) => card[1] === suit));
  const roles = [isVoid && "discard", mayLead(view) && "lead"].filter(Boolean).join(" and ");
  function rotate() {
    draft.cards = [...cards.slice(1), cards[0]];
    scene.redraw();
  }
  const change = roles && cards.length > 1 && h("button", { key: "rotate", onclick: rotate }, `Change the ${roles}`);
  const outcome = planWords({ steps, forced: false }, view)?.join(" ") ?? "Nothing is played until you confirm it.";
  return [
    h("div", { class: "plan-preview" }, h("p", {}, outcome), change),
    scene.planPrompt(knownSuit(view) ? "Choose your next card." : "Choose a card for each suit.", steps),
  ];
}

/**
 * @param {View<State>} view
 * @param {string} card
 */
export function isPlannable(view, card) {
  const led = knownSuit(view);
  return !led || answers(view, led).includes(card);
}

/**
 * Adds a card to the plan in place of its suit's answer, or takes it out. A second card of a suit could never be played.
 * @param {Scene} scene
 * @param {string} card
 */
export function toggleForPlan(scene, card) {
  if (!isPlannable(scene.view, card)) return scene.explain("That card cannot be played to this trick.");
  const cards = scene.draft.cards ?? [];
  const rival = cards.findIndex((other) => other[1] === card[1] || knownSuit(scene.view));
  if (cards.includes(card)) scene.draft.cards = cards.filter((other) => other !== card);
  else scene.draft.cards = rival < 0 ? [...cards, card] : cards.with(rival, card);
  scene.redraw();
}

/**
 * The suit that the viewer's next card must answer, if it is known.
 * @param {View<State>} view
 */
function knownSuit(view) {
  if (hasPlayed(view)) return undefined;
  return view.state.tricks.length ? view.state.trick[0]?.card[1] : "C";
}

/**
 * The suits that may be led to the viewer's next card: all of which another player may still hold one.
 * @param {View<State>} view
 */
function suitsToAnswer(view) {
  const { hand, trick, tricks } = view.state;
  const known = knownSuit(view);
  const seen = [...(hand ?? []), ...[...tricks.flatMap(({ plays }) => plays), ...trick].map(({ card }) => card)];
  return known ? [known] : SUITS.filter((suit) => seen.filter((card) => card[1] === suit).length < RANKS.length);
}

/**
 * The cards that will be legal if this suit is led.
 * @param {View<State>} view
 * @param {string} suit
 */
function answers(view, suit) {
  const hand = view.state.hand ?? [];
  const isFirstTrick = !view.state.tricks.length && !hasPlayed(view);
  const following = hand.filter((card) => card[1] === suit);
  const discards = hand.filter((card) => !(isFirstTrick && pointsOf(card)));
  return [following, discards].find((cards) => cards.length) ?? hand;
}

/** @param {View<State>} view */
function hasPlayed({ state, you }) {
  return state.trick.some(({ seat }) => seat === you);
}

/**
 * Whether the viewer's card is winning the trick so far, so that their next decision may be a lead.
 * @param {View<State>} view
 */
function mayLead({ state: { trick }, you }) {
  const following = trick.filter(({ card }) => card[1] === trick[0].card[1]);
  return following.toSorted((a, b) => RANKS.indexOf(b.card[0]) - RANKS.indexOf(a.card[0]))[0]?.seat === you;
}

/**
 * @param {State} state
 * @param {string[]} cards
 */
function leadWords({ hand, hearts_broken }, cards) {
  const lead = (/** @type {string | undefined} */ card) => (card ? `lead ${cardSign(card)}` : "you are asked");
  const unbroken = cards.find((card) => card[1] !== "H");
  if (hearts_broken || unbroken === cards[0] || hand?.every((card) => card[1] === "H")) return lead(cards[0]);
  return `${lead(cards[0])} if hearts are broken by then, and otherwise ${lead(unbroken)}`;
}
