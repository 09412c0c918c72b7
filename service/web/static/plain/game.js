/** The plain table: the drawing, rules and cover that stand in where a game has none of its own. */

/** @import { Cover, Offered } from "../shell/types.js" */
/** @import { PlainScene } from "./moves.js" */

import { h, svg } from "../shell/dom.js";
import { counted, seatRange, spelled } from "../shell/words.js";
import { moveControls } from "./moves.js";
import { drawValue } from "./state.js";

const LATEST_SENTENCES = 3;

/**
 * @param {PlainScene} scene
 * @param {boolean} [drawingFailed] Whether it replaces a drawing that failed.
 */
export function drawPlain(scene, drawingFailed) {
  const { view, feed, legal } = scene;
  const moves = legal.length ? moveControls(scene) : undefined;
  const latest = feed
    .slice(-LATEST_SENTENCES)
    .flatMap(({ facts }) => facts.map(({ text }) => h("li", {}, text)))
    .slice(-LATEST_SENTENCES);
  return h(
    "div",
    { "data-plain": true },
    drawingFailed &&
      h("p", { class: "note" }, "This game's own drawing failed, so this is a plain table. Reload to try again."),
    h(
      "div",
      { class: "seats" },
      view.seats.map(({ seat }) => scene.plate(seat)),
    ),
    h(
      "section",
      { class: "state", key: "state", tabindex: 0, "aria-label": "State" },
      drawValue(view.state, view.seats),
    ),
    h("div", { class: "turn" }, h("ol", { class: "latest", "aria-hidden": true }, latest), moves?.list),
    scene.actionBar(scene.prompt(moves ? "Choose a move, then confirm it." : undefined, moves?.confirm)),
  );
}

/**
 * What the API says about a game, in place of its rules.
 * @param {Offered} game
 */
export function plainRules({ title, seats, options }) {
  const described = Object.entries(options).map(([name, { description }]) =>
    h("li", {}, h("b", {}, spelled(name)), description && `: ${description}`),
  );
  return [
    h("p", {}, `${title} is for ${seatRange(seats)}. This server has no rules page for it.`),
    h("p", {}, "On your turn the table offers your legal moves, and the feed says what each move did."),
    described.length > 0 && [h("h3", {}, counted(described.length, "option")), h("ul", {}, described)],
  ];
}

/**
 * A cover that shows the initials of the title, on a colour that depends on the id.
 * @param {Offered} game
 * @returns {Cover}
 */
export function plainCover({ id, title }) {
  const hue = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const initials = title.split(/\s+/, 2).map(([first]) => first);
  const lettering = { x: 60, y: 52, fill: "#f7f5ec", "font-size": 34, "font-family": "serif", "text-anchor": "middle" };
  return {
    blurb: "Played on a plain table, by choosing from a list of your legal moves.",
    emblem: () =>
      svg(
        "svg",
        { viewBox: "0 0 120 80", "aria-hidden": true },
        svg("rect", { width: 120, height: 80, fill: `hsl(${hue} 35% 30%)` }),
        svg("text", lettering, initials),
      ),
  };
}
