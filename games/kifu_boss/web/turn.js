/** The controls for the viewer's turn, or a plan for it: choosing gangsters to send, and playing a card. */

/** @import { Kind, Scene } from "./state.js" */

import { h } from "../../shell/dom.js";
import { CITIES, crewName, gangster } from "./art.js";
import { cardFace, cardName } from "./cards.js";
import { planControls } from "./plan.js";
import { obstacle, openSends, pickedCrew, pickedSend, shortfall } from "./sends.js";
import { KINDS, upTo } from "./state.js";

const NO_MOVE = "There is no move for you to make now.";
const SENT_ALREADY = "The time for sending is past in this turn. Play a card from your hand.";

/**
 * Whether the viewer's pieces can be used, for a move or for a plan.
 * @param {Scene} scene
 */
export function isActive({ legal, planning }) {
  return planning || legal.length > 0;
}

/**
 * Selects or deselects a city. Also picks the fewest gangsters that may go there, unless enough are already picked.
 * @param {Scene} scene
 * @param {string} city
 */
export function selectCity(scene, city) {
  const { draft } = scene;
  if (!isSending(scene)) return scene.explain(scene.legal.length ? SENT_ALREADY : NO_MOVE);
  const [least] = openSends(scene, city);
  if (draft.city === city) Object.assign(draft, { city: undefined, picked: undefined });
  else if (!least) return explainClosed(scene, city);
  else if (!draft.city && pickedSend(scene, city)) draft.city = city;
  else Object.assign(draft, { city, picked: { experts: upTo(least.experts), occasionals: upTo(least.occasionals) } });
  scene.redraw();
}

/** @param {Scene} scene */
export function turnPrompt(scene) {
  const { legal, draft } = scene;
  if (scene.planning) return planControls(scene);
  if (!legal.length) return scene.prompt();
  if (!isSending(scene)) return scene.prompt("Now play a card. It goes face up under its city.");
  const hold = h("button", { key: "hold", onclick: () => scene.send({ type: "hold" }) }, "Send nobody");
  if (!draft.city)
    return scene.prompt(
      legal.length > 1 ? "Your turn: choose a city for your gangsters." : "Your turn: no city is open to you.",
      hold,
    );
  const crew = pickedCrew(scene);
  const enough = pickedSend(scene, draft.city);
  const onclick = () => scene.send({ type: "send", city: draft.city, ...crew });
  return scene.prompt(
    enough ? `Send ${crewName(crew)} to ${CITIES[draft.city].title}?` : shortfall(scene, draft.city),
    h("button", { class: enough && ["primary", "legal"], key: "send", onclick }, "Confirm"),
    hold,
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
export function reserve(scene, seat) {
  const gang = scene.view.state.seats[seat];
  const groups = KINDS.map((kind) =>
    h(
      "div",
      { class: "reserve-group" },
      h("small", {}, kind === "experts" ? "Experts " : "Occasionals ", h("b", {}, gang[kind])),
      h(
        "div",
        {},
        upTo(gang[kind]).map((index) => reserveButton(scene, seat, kind, index)),
      ),
    ),
  );
  return h("div", { class: "reserve", role: "group", "aria-label": "Your reserve" }, groups);
}

/**
 * @param {Scene} scene
 * @param {string[]} cards
 */
export function hand(scene, cards) {
  const pieces = cards.map((card) => cardButton(scene, card));
  return h("div", { class: "hand", role: "group", "aria-label": "Your hand" }, pieces);
}

/**
 * @param {Scene} scene
 * @param {string} card
 */
function cardButton(scene, card) {
  const { legal, draft, planning } = scene;
  const playable = planning || legal.some((action) => action.card === card);
  const chosen = planning && draft.card === card;
  function onclick() {
    if (!playable)
      return scene.explain(legal.length ? "First send gangsters to a city, or choose “Send nobody”." : NO_MOVE);
    if (!planning) return scene.send({ type: "play", card });
    draft.card = chosen ? undefined : card;
    scene.redraw();
  }
  return h(
    "button",
    {
      class: ["piece", chosen ? "chosen" : playable && "legal"],
      key: card,
      "aria-label": cardName(card),
      "aria-pressed": planning ? chosen : null,
      "aria-disabled": !isActive(scene),
      onclick,
    },
    cardFace(card),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {Kind} kind
 * @param {number} index
 */
function reserveButton(scene, seat, kind, index) {
  const { legal, draft } = scene;
  const picked = draft.picked ?? { experts: [], occasionals: [] };
  const chosen = picked[kind].includes(index);
  function onclick() {
    if (!isSending(scene)) return scene.explain(legal.length ? SENT_ALREADY : NO_MOVE);
    draft.picked = {
      ...picked,
      [kind]: chosen ? picked[kind].filter((other) => other !== index) : [...picked[kind], index],
    };
    scene.redraw();
  }
  return h(
    "button",
    {
      class: ["piece", kind, chosen ? "chosen" : openSends(scene, draft.city).length > 0 && "legal"],
      key: `${kind}-${index}`,
      "aria-label": `${kind === "experts" ? "Expert" : "Occasional"} ${index + 1}`,
      "aria-pressed": chosen,
      "aria-disabled": !isActive(scene),
      onclick,
    },
    gangster(kind, seat),
  );
}

/**
 * Says why a city has no send. On the viewer's turn it sends the whole reserve, so that the reason is the server's.
 * @param {Scene} scene
 * @param {string} city
 */
function explainClosed(scene, city) {
  const { experts, occasionals } = scene.view.state.seats[scene.view.you ?? 0];
  if (!(experts + occasionals)) scene.explain("You have no gangsters left in reserve.");
  else if (scene.planning) scene.explain(`${obstacle(scene.view, city, { experts, occasionals })}`);
  else scene.send({ type: "send", city, experts, occasionals });
}

/** @param {Scene} scene */
function isSending({ legal, planning, view }) {
  return planning || (legal.length > 0 && view.state.phase === "sending");
}
