/** Draws the crops and the locust, each within 20 units of the origin. */

import { svg } from "../../shell/dom.js";

/**
 * @param {string} d
 * @param {string} fill
 * @param {string} [transform]
 */
const shape = (d, fill, transform) => svg("path", { d, fill, transform });

/**
 * @param {string} d
 * @param {string} stroke
 */
const line = (d, stroke, width = 1.8) => svg("path", { d, fill: "none", stroke, "stroke-width": width });

const GRAIN = "M0 0Q-4.6-4.5 0-10.5Q4.6-4.5 0 0z";
const GRAPES = [
  [-9, -5],
  [0, -6],
  [9, -5],
  [-9.5, 2],
  [9, 2],
  [0, 1],
  [-4.5, 8],
  [4.5, 8],
  [0, 14.5],
];

/** @type {Record<string, {ink: string, tint: string, art: () => import("../../shell/dom.js").Child}>} */
export const PICTURES = {
  papyrus: {
    ink: "#11655a",
    tint: "#cdebe0",
    art: () => [
      line("M0 2V19", "#11655a", 2.6),
      shape("M0 4Q-5-5-19-9Q0-28 19-9Q5-5 0 4z", "#3fb096"),
      line("M0 2L-12-13M0 2L-6-16.5M0 2V-18M0 2L6-16.5M0 2L12-13", "#11655a", 1),
      shape("M0 7Q-5 2-5-3L0 0L5-3Q5 2 0 7z", "#e2b23c"),
      shape("M0 19Q-9 18-11 9Q-3 11 0 19Q3 11 11 9Q9 18 0 19z", "#3fb096"),
    ],
  },
  wheat: {
    ink: "#845a06",
    tint: "#fbe9ae",
    art: () => [
      line("M0-8V20", "#845a06"),
      line("M-6-10L-10-19M6-10L10-19M-7-3L-14-12M7-3L14-12M-7 4L-15-3M7 4L15-3", "#a87a17", 0.9),
      [-4, 2, 8, 14].flatMap((y) =>
        [-42, 42].map((turn) => shape(GRAIN, "#efb52f", `translate(0 ${y}) rotate(${turn})`)),
      ),
      shape(GRAIN, "#efb52f", "translate(0 -8)"),
    ],
  },
  lettuce: {
    ink: "#3c6a12",
    tint: "#e2f2bf",
    art: () => [
      shape("M-12 4Q-19-5-12-9Q-12-17-4-15Q0-20 5-15Q13-17 13-9Q19-4 12 4z", "#5fa12a"),
      svg("circle", { cy: 1, r: 11, fill: "#cdeb85" }),
      line("M-5-8Q3-5 3 6", "#5fa12a", 1),
      shape("M2 17Q-16 18-17 6Q-21 1-17-3Q-11-5-8 0Q-1 3 2 17z", "#86c440"),
      shape("M-2 17Q16 18 17 6Q21 1 17-3Q11-5 8 0Q1 3-2 17z", "#9bd350"),
      line("M2 15Q8 10 13 2M-4 14Q-9 9-13 2", "#3c6a12", 1),
    ],
  },
  castor: {
    ink: "#962420",
    tint: "#f9d6cd",
    art: () => [
      line("M0 2V20", "#962420"),
      [-135, 135, -90, 90, -45, 45, 0].map((turn) => {
        const transform = `translate(0 1) rotate(${turn}) scale(${1 - Math.abs(turn) / 600})`;
        return shape("M0 0L-4.6-9L-3-10.5L-3.4-13L0-21L3.4-13L3-10.5L4.6-9zM0 0V-15", "#db5340", transform);
      }),
      svg("circle", { cy: 1, r: 2.2, fill: "#f6c453" }),
    ],
  },
  flax: {
    ink: "#24509e",
    tint: "#d6e4fb",
    art: () => [
      [0, 72, 144, 216, 288].map((turn) =>
        shape("M0 0C-14-10-7-18 0-18C7-18 14-10 0 0zM0 0V-10", "#74a3f2", `rotate(${turn})`),
      ),
      svg("circle", { r: 4, fill: "#ffe07a" }),
    ],
  },
  grape: {
    ink: "#5b2a86",
    tint: "#e8d9f5",
    art: () => [
      line("M0-9Q0-16-5-19", "#6b4a22", 2.2),
      shape("M0-13Q5-22 16-17Q11-8 0-13z", "#6fb03a"),
      GRAPES.map(([cx, cy]) => svg("circle", { cx, cy, r: 4.9, fill: "#9a5fcb" })),
    ],
  },
  onion: {
    ink: "#93430f",
    tint: "#fde0c2",
    art: () => [
      shape("M-2-7L-8-19L-1-13L1-20L3-13L9-18L2-7z", "#6fb03a"),
      line("M-2 16L-5 20M0 16V20M2 16L5 20", "#93430f", 1),
      shape("M-2.5-9C-4-4-15-3-15 6C-15 20 15 20 15 6C15-3 4-4 2.5-9z", "#efa052"),
      line("M-1-7C-3 0-13 7-4 16M1-7C3 0 13 7 4 16M0-5V16", "#93430f", 0.9),
    ],
  },
  locust: {
    ink: "#33301f",
    tint: "#dcd6b4",
    art: () => [
      line("M-14-4Q-16-13-9-17M-15-4Q-21-9-18-16M-9 4L-13 13H-16M-4 5L-5 13H-8", "#33301f", 1.2),
      shape("M-10-4Q8-4 19 6Q4 10-10 5z", "#a3a03a"),
      shape("M-6-4Q8-9 20-1Q7 4-6 0z", "#d6cc7c"),
      svg("ellipse", { cx: -13, cy: 0.5, rx: 4.6, ry: 6, fill: "#a3a03a" }),
      svg("circle", { cx: -14, cy: -1, r: 1.4, fill: "#33301f" }),
      shape("M-1 5Q0-5 10-13Q8-1 2 6z", "#7c7d25"),
      line("M10-13L14 13H18", "#33301f", 1.4),
    ],
  },
};

/**
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
export function picture(name, x, y, scale) {
  const { ink, art } = PICTURES[name];
  const pen = { stroke: ink, "stroke-width": 1, "stroke-linejoin": "round", "stroke-linecap": "round" };
  return svg("g", { ...pen, transform: `translate(${x} ${y}) scale(${scale})` }, art());
}

/** @param {string} name */
export function icon(name) {
  return svg("svg", { class: "crop", viewBox: "-21 -21 42 42", "aria-hidden": true }, picture(name, 0, 0, 1));
}

/** Draws the mark of a flooded crop. */
export function waves() {
  return svg(
    "svg",
    { class: "waves", viewBox: "0 0 20 20", role: "img", "aria-label": "flooded" },
    svg("circle", { cx: 10, cy: 10, r: 9.3, fill: "#1769a8", stroke: "#ffffff", "stroke-width": 1.2 }),
    line("M4 8q2-3 4 0t4 0t4 0M4 13q2-3 4 0t4 0t4 0", "#ffffff", 1.5),
  );
}
