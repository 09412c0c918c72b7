/** Draws the row of cities, each with its possible rewards, its gangsters and the cards played under it. */

/** @import { City, Crew, Scene, State } from "./state.js" */

import { h } from "../../shell/dom.js";
import { CITIES, crewName, gangster, landmark } from "./art.js";
import { cardFace, chip } from "./cards.js";
import { openSends, pickedCrew } from "./sends.js";
import { CHICAGO, KINDS, sizeOf, upTo } from "./state.js";
import { isActive, selectCity } from "./turn.js";

/** @param {Scene} scene */
export function row(scene) {
  const { cities } = scene.view.state;
  const chicago = cities.findIndex(({ name }) => name === CHICAGO);
  const columns = cities.map((city, index) => column(scene, city, index < chicago));
  const vars = { wide: cities.length, narrow: cities.length > 4 ? cities.length / 2 : cities.length };
  return h("ol", { class: ["cities", "needed"], "aria-label": "The cities", vars }, columns);
}

/**
 * @param {Scene} scene
 * @param {City} city
 * @param {boolean} paysChicago
 */
function column(scene, city, paysChicago) {
  const arriving = (/** @type {string} */ card) =>
    scene.fresh.some((fact) => fact.type === "card_played" && fact.card === card);
  const played = city.played.map((card) => h("li", { class: arriving(card) && "arriving" }, cardFace(card)));
  return h(
    "li",
    { class: ["city", city.name], vars: { city: CITIES[city.name].ink } },
    cityHeading(scene, city),
    possibleRewards(scene.view.state, city),
    crews(scene, city),
    h(
      "div",
      { class: "under" },
      played.length > 0 && h("ol", { class: "played", "aria-label": "Cards played" }, played),
      paysChicago && h("small", { class: "pays-chicago" }, "Last card pays Chicago"),
      city.name === CHICAGO && h("small", {}, "Half the sum of the cards that pay it"),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {City} city
 */
function cityHeading(scene, { name }) {
  const { title } = CITIES[name];
  const art = [landmark(name), h("b", {}, title)];
  if (!scene.view.state.hand) return h("div", { class: "sign" }, art);
  const chosen = scene.draft.city === name;
  const [least] = openSends(scene, name);
  return h(
    "button",
    {
      class: ["piece", "sign", chosen ? "chosen" : least && "legal"],
      key: name,
      "aria-pressed": chosen,
      "aria-description": least ? `Takes at least ${crewName(least)}` : null,
      "aria-disabled": !isActive(scene),
      onclick: () => selectCity(scene, name),
    },
    art,
  );
}

/**
 * @param {State} state
 * @param {City} city
 */
function possibleRewards({ chicago_amount }, { name, possible_rewards }) {
  const cards = name === CHICAGO ? [`${name}:${chicago_amount}`] : possible_rewards;
  const caption = name === CHICAGO ? "Pays so far" : cards.length > 1 ? "Could be" : "Reward is";
  return h(
    "div",
    { class: ["possible-rewards", cards.length === 1 && "certain"] },
    h("small", {}, caption),
    h("div", {}, cards.map(chip)),
  );
}

/**
 * Draws the gangsters in a city: the largest crew first, and last any that the viewer has selected to send.
 * @param {Scene} scene
 * @param {City} city
 */
function crews(scene, city) {
  const { view, draft, fresh } = scene;
  const coming = draft.city === city.name ? pickedCrew(scene) : { experts: 0, occasionals: 0 };
  const present = city.gangsters.map((crew, seat) => ({ crew, seat })).filter(({ crew }) => sizeOf(crew));
  present.sort((one, other) => sizeOf(other.crew) - sizeOf(one.crew));
  const lines = present.map(({ crew, seat }, rank) => {
    const arriving = fresh.some((fact) => fact.type === "sent" && fact.city === city.name && fact.seat === seat);
    const label = `${view.seats[seat].name}: ${crewName(crew)}${rank ? "" : ", in the lead"}`;
    return h(
      "li",
      { class: [!rank && "leading", arriving && "arriving"], title: label },
      figures(crew, seat, label),
      h("b", { "aria-hidden": true }, sizeOf(crew)),
    );
  });
  const planned =
    view.you !== null &&
    sizeOf(coming) > 0 &&
    h(
      "li",
      { class: "planned" },
      figures(coming, view.you, `About to send ${crewName(coming)}`),
      h("b", {}, `+${sizeOf(coming)}`),
    );
  return h("ul", { class: "crews", "aria-label": "Gangsters" }, lines, planned);
}

/**
 * @param {Crew} crew
 * @param {number} seat
 * @param {string} label
 */
function figures(crew, seat, label) {
  const all = KINDS.flatMap((kind) => upTo(crew[kind]).map(() => h("span", {}, gangster(kind, seat))));
  return h("div", { class: "figures", role: "img", "aria-label": label, title: label }, all);
}
