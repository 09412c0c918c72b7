/** The controls for the viewer's turn: choosing gangsters to send, and playing a card. */

/** @import { Action } from "../../shell/types.js" */
/** @import { Crew, Kind, Scene } from "./state.js" */

import { h } from "../../shell/dom.js";
import { CITIES, crewName, gangster } from "./art.js";
import { cardFace, cardName } from "./cards.js";
import { KINDS, sizeOf } from "./state.js";

const NO_MOVE = "There is no move for you to make now.";
const SENT_ALREADY = "The time for sending is past in this turn. Play a card from your hand.";

/**
 * The legal sends to a city, ordered by size and then by fewest occasionals, because those do not come back.
 * @param {Scene} scene
 * @param {string | undefined} city
 */
export function legalSends({ legal }, city) {
  const sends = /** @type {(Action & Crew)[]} */ (
    legal.filter((action) => action.type === "send" && action.city === city)
  );
  return sends.sort((one, other) => sizeOf(one) - sizeOf(other) || one.occasionals - other.occasionals);
}

/** @param {Scene} scene */
export function pickedCrew({ draft }) {
  return { experts: draft.picked?.experts.length ?? 0, occasionals: draft.picked?.occasionals.length ?? 0 };
}

/**
 * Selects or deselects a city. Also picks the fewest gangsters that may go there, unless enough are already picked.
 * @param {Scene} scene
 * @param {string} city
 */
export function selectCity(scene, city) {
  const { draft } = scene;
  if (!isSending(scene)) return scene.explain(scene.legal.length ? SENT_ALREADY : NO_MOVE);
  const [least] = legalSends(scene, city);
  if (!least) return requestRefusal(scene, city);
  if (draft.city === city) Object.assign(draft, { city: undefined, picked: undefined });
  else if (!draft.city && isLegalSelection(scene, city)) draft.city = city;
  else Object.assign(draft, { city, picked: { experts: upTo(least.experts), occasionals: upTo(least.occasionals) } });
  scene.redraw();
}

/** @param {Scene} scene */
export function turnPrompt(scene) {
  const { legal, draft } = scene;
  if (!legal.length) return scene.prompt();
  if (!isSending(scene)) return scene.prompt("Now play a card. It goes face up under its city.");
  const hold = h("button", { key: "hold", onclick: () => scene.send({ type: "hold" }) }, "Send nobody");
  if (!draft.city)
    return scene.prompt(
      legal.length > 1 ? "Your turn: choose a city for your gangsters." : "Your turn: no city is open to you.",
      hold,
    );
  const crew = pickedCrew(scene);
  const enough = isLegalSelection(scene, draft.city);
  const { title } = CITIES[draft.city];
  const onclick = () => scene.send({ type: "send", city: draft.city, ...crew });
  return scene.prompt(
    enough
      ? `Send ${crewName(crew)} to ${title}?`
      : `${title} takes at least ${crewName(legalSends(scene, draft.city)[0])}.`,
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
  const pieces = cards.map((card) => {
    const playable = scene.legal.some((action) => action.card === card);
    const why = scene.legal.length ? "First send gangsters to a city, or choose “Send nobody”." : NO_MOVE;
    const onclick = () => (playable ? scene.send({ type: "play", card }) : scene.explain(why));
    const props = { key: card, "aria-label": cardName(card), "aria-disabled": !scene.legal.length, onclick };
    return h("button", { class: ["piece", playable && "legal"], ...props }, cardFace(card));
  });
  return h("div", { class: "hand", role: "group", "aria-label": "Your hand" }, pieces);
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
      class: ["piece", kind, chosen ? "chosen" : legalSends(scene, draft.city).length > 0 && "legal"],
      key: `${kind}-${index}`,
      "aria-label": `${kind === "experts" ? "Expert" : "Occasional"} ${index + 1}`,
      "aria-pressed": chosen,
      "aria-disabled": !legal.length,
      onclick,
    },
    gangster(kind, seat),
  );
}

/**
 * Sends the whole reserve to a city that has no legal send, so that the server's refusal gives the reason.
 * @param {Scene} scene
 * @param {string} city
 */
function requestRefusal(scene, city) {
  const { experts, occasionals } = scene.view.state.seats[scene.view.you ?? 0];
  if (experts + occasionals) scene.send({ type: "send", city, experts, occasionals });
  else scene.explain("You have no gangsters left in reserve.");
}

/**
 * @param {Scene} scene
 * @param {string} city
 */
function isLegalSelection(scene, city) {
  const crew = pickedCrew(scene);
  return legalSends(scene, city).some((send) => KINDS.every((kind) => send[kind] === crew[kind]));
}

/** @param {Scene} scene */
function isSending({ legal, view }) {
  return legal.length > 0 && view.state.phase === "sending";
}

/** @param {number} length */
function upTo(length) {
  return Array.from({ length }, (_, index) => index);
}
