/** Works out where the viewer may send gangsters, on their turn or in a plan for it. */

/** @import { Action, View } from "../../shell/types.js" */
/** @import { City, Crew, Scene, State } from "./state.js" */

import { CITIES, crewName } from "./art.js";
import { CHICAGO, KINDS, sizeOf, upTo } from "./state.js";

/**
 * The sends to a city that can be chosen, by size and then by fewest occasionals, because those do not come back.
 * @param {Scene} scene
 * @param {string | undefined} city
 */
export function openSends({ legal, planning, view }, city) {
  const sends = /** @type {(Action & Crew)[]} */ (
    (planning ? possibleSends(view) : legal).filter((action) => action.type === "send" && action.city === city)
  );
  return sends.sort((one, other) => sizeOf(one) - sizeOf(other) || one.occasionals - other.occasionals);
}

/**
 * The sends that would be legal if the viewer's turn came now. The server lists them only once it has.
 * Until then rivals can only add gangsters, so the list can lose sends and never gain any.
 * @param {View<State>} view
 */
export function possibleSends(view) {
  const reserve = view.state.seats[Number(view.you)];
  const crews = upTo(reserve.experts + 1).flatMap((experts) =>
    upTo(reserve.occasionals + 1).map((occasionals) => ({ experts, occasionals })),
  );
  return view.state.cities.flatMap(({ name }) =>
    crews.filter((crew) => !obstacle(view, name, crew)).map((crew) => ({ type: "send", city: name, ...crew })),
  );
}

/**
 * Says why the viewer could not send this crew to a city as the table stands, or gives undefined if they could.
 * @param {View<State>} view
 * @param {string} name
 * @param {Crew} crew
 */
export function obstacle({ state, you }, name, crew) {
  const seat = Number(you);
  const gang = state.seats[seat];
  const { title } = CITIES[name];
  const city = state.cities.find((each) => each.name === name);
  const isHeld = (/** @type {City} */ other) => other !== city && sizeOf(other.gangsters[seat]) > 0;
  if (!city) return `${title} is not in this game.`;
  if (name === "cincinnati" && gang.banished) return "You are banished from Cincinnati.";
  if (name === CHICAGO && !state.cities.some(isHeld)) return "You need a gangster in another city first.";
  if (!sizeOf(crew) || KINDS.some((kind) => crew[kind] > gang[kind])) return "You have too few gangsters in reserve.";
  const own = city.gangsters[seat];
  if (!own.experts && !crew.experts) return `Occasionals need an expert of yours in ${title}.`;
  const strongest = Math.max(...city.gangsters.filter((other) => other !== own).map(sizeOf));
  return sizeOf(own) + sizeOf(crew) > strongest ? undefined : `${crewName(crew)} cannot take the lead in ${title}.`;
}

/** @param {Scene} scene */
export function pickedCrew({ draft }) {
  return { experts: draft.picked?.experts.length ?? 0, occasionals: draft.picked?.occasionals.length ?? 0 };
}

/**
 * The send that the picked gangsters make to a city, if it can be chosen.
 * @param {Scene} scene
 * @param {string} city
 */
export function pickedSend(scene, city) {
  const crew = pickedCrew(scene);
  return openSends(scene, city).find((send) => KINDS.every((kind) => send[kind] === crew[kind]));
}

/**
 * Says what a city takes, to a viewer who has picked too few for it.
 * @param {Scene} scene
 * @param {string} city
 */
export function shortfall(scene, city) {
  const [least] = openSends(scene, city);
  return `${CITIES[city].title} ${least ? `takes at least ${crewName(least)}` : "is no longer open to you"}.`;
}
