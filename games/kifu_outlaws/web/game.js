/** Draws a table of Outlaws: two streets that face each other across a line of tokens. */

/** @import { Entry, View } from "../../shell/types.js" */
/** @import { Scene, State } from "./state.js" */

import { h } from "../../shell/dom.js";
import { counted } from "../../shell/words.js";
import { icon } from "./art.js";
import { resumeLineUp } from "./line-up.js";
import { news } from "./news.js";
import { panel } from "./panel.js";
import { line, saloon, stock, street } from "./pieces.js";
import { cancel, selectionFor } from "./selection.js";
import { latest, traces } from "./sightings.js";
import { gangOn, seatOn } from "./state.js";

export { recap, recapAfter, reword } from "./news.js";
export { rules } from "./rules.js";

export const scoreName = "Ballots";

export const resultLabel = "Ballots";

export const ordered = ["street", "columns"];

/** @param {View<State>} view */
export function score({ state }) {
  return state.seats.map((gang) => gang.ballots);
}

/** @param {Entry} entry */
export function pause({ facts }) {
  if (facts.some((fact) => fact.type === "arranged" || fact.type === "dealt")) return 300;
  return facts.some((fact) => fact.type === "shown") ? 1500 : 1000;
}

/** @param {Scene} scene */
export function draw(scene) {
  resumeLineUp(scene);
  const selection = selectionFor(scene);
  const recent = latest(scene.feed).flatMap((entry) => entry.facts);
  const table = { scene, selection, traces: traces(scene, recent), touched: traces(scene, scene.fresh) };
  const town = h(
    "div",
    { class: ["town", seatOn(scene, "near") === 1 && "turned", selection.picked.length > 0 && "aiming"] },
    status(scene),
    gang(scene, "far"),
    saloon(table, "far"),
    street(table, "far"),
    stock(table),
    line(table),
    street(table, "near"),
    saloon(table, "near"),
    gang(scene, "near"),
    news(scene),
  );
  const parts = [town, scene.actionBar(panel(scene, selection))];
  for (const part of parts) part.addEventListener("keydown", (event) => event.key === "Escape" && cancel(scene));
  return parts;
}

/** @param {Scene} scene */
function status({ view }) {
  const { phase, turn_number, actions_left } = view.state;
  const doing = {
    arranging: "Lining up",
    acting: `${counted(actions_left ?? 0, "action")} left`,
    defending: "An arrest",
    over: "",
  };
  return h(
    "p",
    { class: "status" },
    h("b", {}, turn_number ? `Turn ${turn_number} of ${view.options.max_turns}` : "Before turn 1"),
    h("span", {}, (view.status === "playing" && doing[phase]) || "Game over"),
  );
}

/**
 * @param {Scene} scene
 * @param {"near" | "far"} side
 */
function gang(scene, side) {
  const { ballots, bullets, handcuffs, cameras } = gangOn(scene, side);
  const held = Object.entries({ ballot: ballots, bullet: bullets, handcuff: handcuffs, camera: cameras });
  const items = held.map(([thing, count]) =>
    h(
      "li",
      { class: !count && "none", title: counted(count, thing) },
      icon(thing),
      h("b", {}, count),
      h("span", {}, count === 1 ? ` ${thing}` : ` ${thing}s`),
    ),
  );
  return h("div", { class: ["gang", side] }, scene.plate(seatOn(scene, side)), h("ul", { class: "held" }, items));
}
