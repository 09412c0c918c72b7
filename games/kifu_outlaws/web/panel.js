/** Fills the action bar: what to do next, what the piece last touched does, and the last step of a move. */

/** @import { Child } from "../../shell/dom.js" */
/** @import { Action } from "../../shell/types.js" */
/** @import { PieceSelection } from "./selection.js" */
/** @import { About, Scene } from "./state.js" */

import { h } from "../../shell/dom.js";
import { spelled } from "../../shell/words.js";
import { card, chip, faceArt, icon } from "./art.js";
import { CHARACTERS, TOKENS } from "./descriptions.js";
import { obstacle } from "./reasons.js";
import { cancel } from "./selection.js";
import { gangOn, parseSpot, seatOn } from "./state.js";

/** @type {Record<string, string>} */
const QUESTIONS = {
  swap: "Swap them, or only pretend? A feint looks the same from across the street.",
  saloon: "Who stands where? Face down, only you will know.",
  look: "Look in secret, or call it and take it if you are right.",
  shoot: "Spend a bullet on this character?",
  arrest: "Spend a handcuff: who do you say this is?",
  scout: "Have this character shown?",
  rearrange: "Move these tokens? Nobody sees their faces.",
  restock: "Trade this token for the top of the stock, unseen?",
  lure: "Bring this character opposite your Dancer?",
  photograph: "Spend a camera: who do you say this is?",
  rob: "Who do you say this is?",
  free: "Let your Bandit out of jail?",
  submit: "Your Bandit goes to jail, and their Sheriff gets the handcuff back.",
  intercede: "Your Reverend is shown, and your Bandit stays free.",
};

/**
 * @param {Scene} scene
 * @param {PieceSelection} selection
 */
export function panel(scene, selection) {
  const { offers } = selection;
  const turned = seatOn(scene, "near") === 1;
  return [
    scene.legal.length ? scene.prompt(instruction(scene, selection), control(scene, selection)) : scene.prompt(),
    scene.draft.about && about(scene, scene.draft.about),
    offers.length > 0 &&
      h(
        "div",
        { class: ["offers", turned && "turned"], role: "group", "aria-label": "Finish the move" },
        offers.map((action) => offer(scene, action)),
      ),
  ];
}

/**
 * @param {Scene} scene
 * @param {PieceSelection} selection
 */
function instruction(scene, { picked, next, offers }) {
  const { phase, actions_left } = scene.view.state;
  const rows = picked.map((spot) => parseSpot(spot).row);
  if (phase === "arranging")
    return picked.length
      ? "Now point at its new place."
      : "Line up your gang: point at two characters to exchange them.";
  if (offers.length === 1 && offers[0].type === "swap") return "Swap them? One is face up, so you cannot feint.";
  if (offers.length === 1 && offers[0].type === "look") return "Look at it? The election needs a lead in ballots.";
  if (offers.length) return QUESTIONS[offers[0].type] + (next.size ? " Or point at one more." : "");
  if (phase === "defending")
    return `Your Bandit is caught. Point at him to submit${next.size > 1 ? ", or at your Reverend to step in" : ""}.`;
  if (!picked.length)
    return `${actions_left === 2 ? "Your turn, two actions" : "One action left"}: point at a character.`;
  if (rows.includes("near-saloon"))
    return picked.length === 1
      ? "Who goes into the saloon instead?"
      : "Point at a second character, to mix the newcomer up with.";
  if (rows.includes("stock")) return "Point at the token to trade.";
  return rows.includes("token") ? "Point at the piece to exchange it with." : "Now point at a marked piece.";
}

/**
 * @param {Scene} scene
 * @param {PieceSelection} selection
 */
function control(scene, { picked }) {
  if (picked.length) return h("button", { key: "cancel", onclick: () => cancel(scene) }, "Cancel");
  if (scene.view.state.phase !== "arranging") return null;
  const gang = gangOn(scene, "near");
  const [street, saloon] = [gang.street, gang.saloon].map((cards) => cards.map((each) => each.character));
  const onclick = () => scene.send({ type: "arrange", street, saloon });
  return h("button", { class: "primary", key: "ready", onclick }, "Ready");
}

/**
 * @param {Scene} scene
 * @param {Action} action
 */
function offer(scene, action) {
  const [words, art] = offered(action);
  const props = { key: words, "aria-label": words, onclick: () => scene.send(action) };
  if (action.street) return h("button", { class: "legal piece", ...props }, art);
  const { suspect } = action;
  return h(
    "button",
    { class: ["legal offer", suspect && "suspect"], ...props },
    art,
    suspect ? spelled(suspect) : words,
  );
}

/**
 * @param {Action} action
 * @returns {[string, Child?]}
 */
function offered({ type, token, suspect, columns, street }) {
  if (suspect) return [`Name the ${spelled(suspect)}`, icon(suspect)];
  switch (type) {
    case "saloon": {
      const places = [0, 1].map((at) =>
        h("span", {}, h("b", { class: "number" }, columns[at]), card(faceArt(street[at]))),
      );
      const words = [0, 1].map((at) => `${spelled(street[at])} in ${columns[at]}`).join(", ");
      return [words, h("span", { class: "pair" }, places)];
    }
    case "look":
      return ["Look", icon("eye")];
    case "call":
      return [`Call ${token}`, chip(token)];
    case "shoot":
      return ["Shoot", icon("bullet")];
    case "rearrange":
      return [columns.length === 2 ? "Exchange" : `Send ${[...columns, columns[0]].join(" → ")}`];
    case "intercede":
      return ["Step in", icon("reverend")];
    case "submit":
      return ["Go to jail", icon("handcuff")];
    default:
      return [spelled(type)];
  }
}

/**
 * @param {Scene} scene
 * @param {About} touched
 */
function about(scene, { spot, subjects }) {
  const acting = scene.legal.length > 0 && scene.view.state.phase === "acting" && parseSpot(spot).row === "near";
  const descriptions = subjects.map((subject) => description(subject, acting ? obstacle(scene, subject) : null));
  return subjects.length > 0 && h("div", { class: "about", role: "status" }, descriptions);
}

/**
 * @param {string} subject A character or a kind of token.
 * @param {string | null} lack Why it cannot act now.
 */
function description(subject, lack) {
  const token = TOKENS[subject];
  const words = [h("b", {}, token?.name ?? spelled(subject)), " ", token?.use ?? CHARACTERS[subject]];
  return [token ? chip(subject) : card(faceArt(subject)), h("p", {}, words, " ", lack && h("em", {}, lack))];
}
