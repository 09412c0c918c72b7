/** Charts the scores through a game. Each seat has its own dash pattern and shape, as well as a colour. */

/** @import { View } from "../shell/types.js" */

import { get } from "../shell/api.js";
import { h, svg } from "../shell/dom.js";
import { seatClass, seatMark } from "../shell/marks.js";

// Each point costs a request.
const MOST_POINTS = 60;
const MARKS_ON_A_LINE = 4;
const DASHES = ["none", "9 4", "2 4", "12 4 2 4", "5 5", "16 5"];

/** @typedef {{n: number, scores: number[]}} Point */

/**
 * @param {View} view Of a finished table.
 * @param {(view: View) => number[]} score
 * @param {number} first The entry that started the game.
 * @param {AbortSignal} signal
 */
export async function scorePoints(view, score, first, signal) {
  const steps = Math.min(MOST_POINTS - 1, view.n - first);
  /** @type {Point[]} */
  const points = [];
  // Fetched one at a time, so that the requests for stepping through the game do not queue behind them.
  for (let step = 0; step <= steps; step++) {
    const n = first + Math.round(((view.n - first) * step) / steps);
    points.push({ n, scores: score(await get(`/tables/${view.id}`, { at: n, seat: "all" }, signal)) });
  }
  return points;
}

/**
 * Draws the chart. Its cursor is at `--played`, a fraction of the game that an ancestor element sets.
 * @param {View} view
 * @param {Point[]} points
 * @param {(n: number) => void} goTo
 */
export function chart(view, points, goTo) {
  const every = points.flatMap(({ scores }) => scores);
  const low = Math.min(...every);
  const high = Math.max(...every, low + 1);
  const across = (/** @type {number} */ n) => (100 * (n - 1)) / (view.n - 1);
  const down = (/** @type {number} */ score) => (100 * (high - score)) / (high - low);
  const lines = view.seats.map(({ seat }) =>
    svg("polyline", {
      ...stroke(seat),
      points: points.map(({ n, scores }) => `${across(n)},${down(scores[seat])}`).join(" "),
    }),
  );
  const marks = view.seats.flatMap(({ seat }) =>
    Array.from({ length: MARKS_ON_A_LINE }, (_, mark) => {
      // Staggered, so that seats with the same score do not hide each other.
      const { n, scores } =
        points[Math.round(((mark + 1 - seat / view.seats.length) / MARKS_ON_A_LINE) * (points.length - 1))];
      return h("span", { class: "point", vars: { x: across(n), y: down(scores[seat]) } }, seatMark(seat));
    }),
  );
  const levels = [...new Set([low, Math.round((low + high) / 2), high])].map((level) =>
    h("span", { class: "level", vars: { y: down(level) } }, h("small", {}, Math.round(level * 100) / 100)),
  );
  /** @param {MouseEvent & {currentTarget: HTMLElement}} click */
  function onclick({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    goTo(1 + Math.round(((clientX - left) / width) * (view.n - 1)));
  }
  const course = view.seats.map(
    ({ seat, name }) => `${name} from ${points[0].scores[seat]} to ${points.at(-1)?.scores[seat]}`,
  );
  return [
    h(
      "div",
      { class: "plot", role: "img", "aria-label": course.join(", "), onclick },
      levels,
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, lines),
      marks,
    ),
    h(
      "ul",
      { class: "legend" },
      view.seats.map(({ seat, name }) => h("li", {}, seatMark(seat), sample(seat), h("bdi", {}, name))),
    ),
  ];
}

/** @param {number} seat */
function stroke(seat) {
  return { class: ["line", seatClass(seat)], "stroke-dasharray": DASHES[seat % DASHES.length] };
}

/** @param {number} seat */
function sample(seat) {
  return svg("svg", { width: 30, height: 6, "aria-hidden": true }, svg("path", { ...stroke(seat), d: "M0 3h30" }));
}
