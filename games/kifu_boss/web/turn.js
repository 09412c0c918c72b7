/** The viewer's turn: putting a sending together, and playing a card. */

/** @import { Action } from "../../shell/types.js" */
/** @import { Crew, Kind, Scene } from "./state.js" */

import { h } from "../../shell/dom.js";
import { CITIES, crewName, gangster } from "./art.js";
import { cardFace, cardName } from "./cards.js";
import { KINDS, sizeOf } from "./state.js";

const NO_MOVE = "There is no move for you to make now.";
const SENT_ALREADY = "The time for sending is past in this turn. Play a card from your hand.";

/**
 * The legal sendings to a city, cheapest first. Occasionals are the dearer kind, since they do not come back.
 * @param {Scene} scene
 * @param {string | undefined} city
 */
export function sendings({ legal }, city) {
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
 * Chooses a city, with the fewest gangsters that will do unless enough were picked beforehand.
 * @param {Scene} scene
 * @param {string} city
 */
export function pointAt(scene, city) {
  const { draft } = scene;
  if (!isSending(scene)) return scene.explain(scene.legal.length ? SENT_ALREADY : NO_MOVE);
  const [least] = sendings(scene, city);
  if (!least) return askWhyNot(scene, city);
  if (draft.city === city) Object.assign(draft, { city: undefined, picked: undefined });
  else if (!draft.city && suffices(scene, city)) draft.city = city;
  else Object.assign(draft, { city, picked: { experts: upTo(least.experts), occasionals: upTo(least.occasionals) } });
  scene.redraw();
}

/** @param {Scene} scene */
export function advice(scene) {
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
  const enough = suffices(scene, draft.city);
  const { title } = CITIES[draft.city];
  const onclick = () => scene.send({ type: "send", city: draft.city, ...crew });
  return scene.prompt(
    enough
      ? `Send ${crewName(crew)} to ${title}?`
      : `${title} takes at least ${crewName(sendings(scene, draft.city)[0])}.`,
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
  const squads = KINDS.map((kind) =>
    h(
      "div",
      { class: "squad" },
      h("small", {}, kind === "experts" ? "Experts " : "Occasionals ", h("b", {}, gang[kind])),
      h(
        "div",
        {},
        upTo(gang[kind]).map((place) => recruit(scene, seat, kind, place)),
      ),
    ),
  );
  return h("div", { class: "reserve", role: "group", "aria-label": "Your reserve" }, squads);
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
 * @param {number} place
 */
function recruit(scene, seat, kind, place) {
  const { legal, draft } = scene;
  const picked = draft.picked ?? { experts: [], occasionals: [] };
  const chosen = picked[kind].includes(place);
  function onclick() {
    if (!isSending(scene)) return scene.explain(legal.length ? SENT_ALREADY : NO_MOVE);
    draft.picked = {
      ...picked,
      [kind]: chosen ? picked[kind].filter((other) => other !== place) : [...picked[kind], place],
    };
    scene.redraw();
  }
  return h(
    "button",
    {
      class: ["piece", kind, chosen ? "chosen" : sendings(scene, draft.city).length > 0 && "legal"],
      key: `${kind}-${place}`,
      "aria-label": `${kind === "experts" ? "Expert" : "Occasional"} ${place + 1}`,
      "aria-pressed": chosen,
      "aria-disabled": !legal.length,
      onclick,
    },
    gangster(kind, seat),
  );
}

/**
 * No sending to this city is legal, so the whole reserve is sure to be refused, and the rules themselves say why.
 * @param {Scene} scene
 * @param {string} city
 */
function askWhyNot(scene, city) {
  const { experts, occasionals } = scene.view.state.seats[scene.view.you ?? 0];
  if (experts + occasionals) scene.send({ type: "send", city, experts, occasionals });
  else scene.explain("You have no gangsters left in reserve.");
}

/**
 * @param {Scene} scene
 * @param {string} city
 */
function suffices(scene, city) {
  const crew = pickedCrew(scene);
  return sendings(scene, city).some((send) => KINDS.every((kind) => send[kind] === crew[kind]));
}

/** @param {Scene} scene */
function isSending({ legal, view }) {
  return legal.length > 0 && view.state.phase === "sending";
}

/** @param {number} length */
function upTo(length) {
  return Array.from({ length }, (_, place) => place);
}
