/** Draws the buttons that make a move from the chosen cards: market, offering, plant, speculate and pass. */

/** @import { Scene } from "./state.js" */

import { h, svg } from "../../shell/dom.js";
import { spelled } from "../../shell/words.js";

export const PRICE = 2;
export const NO_MOVE = "There is no move for you to make now.";

const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** Each drawing is a list of a path and its colour, in a box of 40 by 32. */
const USES = /** @type {Record<string, {use: string, gives: string, wants: string, art: string[][]}>} */ ({
  market: {
    use: "the market",
    gives: "Pay 2, draw 1",
    wants: "Choose two cards to pay with, from your hand or storage. They buy one from the deck.",
    art: [
      ["M6 11h2v19h-2zM32 11h2v19h-2zM4 23h32v8h-32z", "#b9803c"],
      ["M7 2h26l5 10q-3 4-7 0q-4 4-7.5 0q-3.5 4-7 0q-3.5 4-7.5 0q-4 4-7 0z", "#fff3d6"],
      ["M7 2h5l-3 10q-4 4-7 0zM17.5 2h5l1 10q-3.5 4-7 0zM28 2h5l5 10q-3 4-7 0z", "#e2603f"],
      ["M10 23a4 4 0 0 1 8 0zM21 23a4.5 5 0 0 1 9 0z", "#9bd350"],
    ],
  },
  offering: {
    use: "an offering",
    gives: "Pay 2, flood again",
    wants: "Choose two cards to offer, from your hand or storage. They turn a new flood.",
    art: [
      ["M2 31L5 7h11l1 8h6l1-8h11l3 24h-14v-10h-8v10z", "#f0d9a0"],
      ["M4 5h13v3h-13zM23 5h13v3h-13zM4 22h9v2h-9zM27 22h9v2h-9z", "#5db4e4"],
      ["M17 10a3 3 0 1 0 6 0a3 3 0 1 0-6 0z", "#f2793d"],
    ],
  },
  plant: {
    use: "planting",
    gives: "Ends your turn",
    wants: "Choose crops from your hand: two or more of one, one each of two, or any that you already grow.",
    art: [
      ["M19 25V15Q8 16 7 5Q18 4 20 12Q22 1 34 2Q33 14 21 15V25z", "#9bd350"],
      ["M3 31Q20 15 37 31z", "#c48f45"],
    ],
  },
  speculate: {
    use: "speculating",
    gives: "Ends your turn",
    wants: "Choose one or two speculation cards from your hand. They are the cards that show two crops.",
    art: [
      ["M5 7L19 3L26 27L12 31z", "#b9a8e0"],
      ["M19 2L35 5L31 30L15 27z", "#fff3d6"],
      ["M21 12q1-5 6-4t3 6q-1 2-4 4l-.3 2l-2.7-.5q0-3 3-5q2-3-.5-4q-2 0-2 2zM22.5 22l3 .5l-.5 3l-3-.5z", "#2b2440"],
    ],
  },
});

/** @param {Scene} scene */
export function actions(scene) {
  const idle = !scene.legal.length;
  const pass = () => (idle ? scene.explain(NO_MOVE) : scene.send({ type: "pass" }));
  return h(
    "div",
    { class: ["actions", idle && "idle"], role: "group", "aria-label": "What to do" },
    Object.keys(USES).map((type) => useButton(scene, type)),
    h("button", { class: "pass", key: "pass", "aria-disabled": idle, onclick: pass }, "Pass"),
  );
}

/** @param {Scene} scene */
export function instruction(scene) {
  if (!scene.legal.length) return scene.prompt();
  const { hand, storage } = choice(scene);
  const chosen = hand.length + storage.length;
  if (!chosen) return scene.prompt("Your turn: choose cards and then their use, or pass.");
  const uses = Object.keys(USES)
    .filter((type) => allows(scene, type))
    .map((type) => USES[type].use);
  function putBack() {
    Object.assign(scene.draft, { hand: [], storage: [] });
    scene.redraw();
  }
  return scene.prompt(
    uses.length
      ? `Use ${chosen > 1 ? "them" : "it"} for ${either.format(uses)}.`
      : `No use yet for ${chosen > 1 ? "these cards" : "this card"}.`,
    h("button", { key: "put-back", onclick: putBack }, "Put back"),
  );
}

/**
 * @param {Scene} scene
 * @param {string} type
 */
function useButton(scene, type) {
  const { gives, art } = USES[type];
  const allowed = allows(scene, type);
  return h(
    "button",
    {
      class: ["piece", "use", allowed && "legal"],
      key: type,
      "aria-label": spelled(type),
      "aria-description": allowed ? gives : "Not with the cards chosen",
      "aria-disabled": !scene.legal.length,
      onclick: () => attempt(scene, type),
    },
    svg(
      "svg",
      { viewBox: "0 0 40 32", "aria-hidden": true },
      art.map(([d, fill]) => svg("path", { d, fill })),
    ),
    h("b", {}, spelled(type)),
    h("small", {}, gives),
  );
}

/**
 * Sends the move, even if it looks illegal, so that the reason for a refusal comes from the server.
 * @param {Scene} scene
 * @param {string} type
 */
function attempt(scene, type) {
  const { hand, storage } = choice(scene);
  if (!scene.legal.length) return scene.explain(NO_MOVE);
  if (!hand.length && !storage.length) return scene.explain(USES[type].wants);
  if (isTrade(type)) return scene.send({ type, hand, storage });
  if (storage.length) return scene.explain("Cards in storage can only pay for the market or an offering.");
  scene.send({ type, cards: hand });
}

/**
 * Returns whether the chosen cards make a legal action of this type.
 * A large hand has too many trades and mixed plantings for `legal` to list, so those are worked out here.
 * @param {Scene} scene
 * @param {string} type
 */
function allows(scene, type) {
  const { hand, storage } = choice(scene);
  if (!scene.legal.length) return false;
  if (isTrade(type)) return hand.length + storage.length === PRICE;
  if (storage.length || !hand.length) return false;
  const offered = (/** @type {string[]} */ cards) =>
    scene.legal.some((action) => action.type === type && `${action.cards}` === `${cards}`);
  return offered(hand) || (type === "plant" && hand.every((card) => offered([card])));
}

/** @param {string} type */
function isTrade(type) {
  return type === "market" || type === "offering";
}

/**
 * Returns the chosen cards. Those from the hand are in standard order, as in a listed action.
 * @param {Scene} scene
 */
function choice({ view, draft }) {
  const held = view.state.hand ?? [];
  return {
    hand: draft.hand?.toSorted((one, other) => held.indexOf(one) - held.indexOf(other)) ?? [],
    storage: draft.storage ?? [],
  };
}
