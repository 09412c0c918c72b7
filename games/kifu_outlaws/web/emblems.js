/** Draws the picture of each character and token, as outlined shapes in a square of 48. */

import { svg } from "../../shell/dom.js";

export const INK = "#2a1c14";
export const CREAM = "#fff6df";
export const GOLD = "#f4c54f";
const STEEL = "#d5dbe0";
const RED = "#c8392e";
const COAL = "#35303b";
const LEATHER = "#9a5b2e";

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function disc(x, y, radius) {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;
}

/**
 * Returns the point at `turns` of a circle, clockwise from the top.
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} turns
 * @returns {[number, number]}
 */
function around(x, y, radius, turns) {
  return [x + radius * Math.sin(turns * 2 * Math.PI), y - radius * Math.cos(turns * 2 * Math.PI)];
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function star(x, y, radius, points = 5, waist = 0.45) {
  const corners = Array.from({ length: 2 * points }, (_, corner) =>
    around(x, y, corner % 2 ? radius * waist : radius, corner / (2 * points)),
  );
  return `M${corners.join("L")}z`;
}

/** @param {number} leaf */
function fanLeaf(leaf) {
  const [from, to] = [leaf, leaf + 1].map((rib) => around(24, 38, 28, (rib - 2.5) * 0.06));
  return `M24 38L${from}A6 6 0 0 1 ${to}z`;
}

/** Each shape is a path and its fill. One with no fill is a line. @type {Record<string, string[][]>} */
const SHAPES = {
  governor: [
    ["M3 36q21-7 42 0q-2 8-21 8t-21-8z", COAL],
    ["M13 36l-2-29q13-5 26 0l-2 29q-11 4-22 0z", COAL],
    ["M12.5 29q11.5 4 23 0l-.5 7q-11 4-22 0z", RED],
    [star(24, 18, 9), GOLD],
  ],
  hitman: [
    ["M13 16l-6-5 3-3 6 6zM42 15v-4h3v4z", COAL],
    ["M17 26q0 8 6 7q4-1 4-7M21 26q0 3 2 4"],
    ["M26 15h21v5.5H26zM26 20.5h12v3H26zM11 14h18v13H13z", STEEL],
    ["M17 15.5h10v9H17zM17 18.5h10M17 21.5h10", "#98a3ad"],
    ["M11 19l6 8q-5 5-3 14H2q0-14 9-22z", GOLD],
  ],
  sheriff: [
    [star(24, 24, 20, 6, 0.56), GOLD],
    ...[0, 1, 2, 3, 4, 5].map((point) => [disc(...around(24, 24, 20, point / 6), 2.6), GOLD]),
    [disc(24, 24, 7.5), CREAM],
    [star(24, 24, 4), INK],
  ],
  indian: [
    ["M10 38Q6 12 43 3Q44 33 10 38z", CREAM],
    ["M26 10Q33 5 43 3Q43 14 39 21L31 17z", RED],
    ["M4 46L37 10M15 34l-2-11M20 28l-1-12M18 31l10 1M24 24l11 2"],
    [disc(8, 41.5, 2.6), GOLD],
  ],
  storekeep: [
    ["M10 12L3 29M10 12l7 17M38 12l-7 17M38 12l7 17"],
    ["M22 8h4v31h-4zM13 44q1-6 11-6t11 6zM8 10h32v3.5H8z", GOLD],
    [disc(24, 7, 3.5), GOLD],
    ["M2 29h16q-1 6-8 6t-8-6zM30 29h16q-1 6-8 6t-8-6z", CREAM],
  ],
  dancer: [
    ...[0, 1, 2, 3, 4].map((leaf) => [fanLeaf(leaf), leaf % 2 ? RED : CREAM]),
    ["M24 38l-10-7q10-11 20 0z", COAL],
    ["M24 38l-3 9h6z", GOLD],
    [disc(24, 38, 2.6), GOLD],
  ],
  reporter: [
    ["M4 13h6v30q-6 0-6-5z", STEEL],
    ["M10 6h34v32q0 5-5 5H7q3-1 3-5z", CREAM],
    ["M14 11h26v5H14z", INK],
    ["M14 21h12v11H14z", "#8fb0c4"],
    ["M30 22h10M30 27h10M30 32h10M14 37h26"],
  ],
  bandit: [
    ["M12 18h24v14H12z", "#f0c9a0"],
    ["M12 21h24v7H12z", INK],
    ["M15 23l7 1.5q-4 5-7-1.5zM33 23l-7 1.5q4 5 7-1.5z", "#ffffff"],
    ["M37 31l8-3-2 5 2 5zM10 30q14-3 28 0q-3 10-14 17q-11-7-14-17zM18 35q6 3 12 0", RED],
    ["M13 16l3-13q8 4 16 0l3 13z", LEATHER],
    ["M1 12q23 7 46 0q-4 9-23 9t-23-9z", LEATHER],
  ],
  reverend: [
    ["M9 38h30v6H13q-4 0-4-4z", CREAM],
    ["M9 8q0-5 5-5h25v35H13q-4 0-4 3zM14 3v35", COAL],
    ["M24 8h5v6h6v5h-6v14h-5V19h-6v-5h6z", GOLD],
    ["M29 41h5v7l-2.5-2-2.5 2z", RED],
  ],
  mayor: [
    ["M18 22l4-4 23 23-4 4-2-2-4 4-3-3 2-2-2-2-2 2-3-3 4-4z", GOLD],
    [star(15, 15, 14, 8, 0.78), GOLD],
    [disc(15, 15, 5.5), RED],
  ],
  ballot: [["M10 5h28v38H10z", "#ffffff"], ["M14 19l4-4 4 5 9-11 4 4-13 15z", "#2c9a58"], ["M15 33h18M15 38h12"]],
  bogus: [
    ["M10 5h28v31l-5 6-4-5-5 7-4-7-5 5-5-6z", "#e4dccb"],
    ["M15 14l3-3 6 6 6-6 3 3-6 6 6 6-3 3-6-6-6 6-3-3 6-6z", RED],
  ],
  bullet: [
    ["M17 19q0-11 7-16q7 5 7 16z", "#c9713a"],
    ["M16 19h16v21H16zM14 40h20v5H14zM21 24v11", GOLD],
  ],
  handcuff: [
    ["M12 19q0-12 12-12t12 12"],
    [disc(12, 31, 10.5) + disc(12, 31, 6) + disc(36, 31, 10.5) + disc(36, 31, 6), STEEL],
    ["M8 16h8v7H8zM32 16h8v7h-8z", "#98a3ad"],
    [disc(16, 10, 2.6) + disc(24, 7, 2.6) + disc(32, 10, 2.6), STEEL],
  ],
  election: [
    ["M16 28l-6 16 7-2 4 5 3-15 3 15 4-5 7 2-6-16z", "#2f62ad"],
    [star(24, 19, 18, 14, 0.84), RED],
    [disc(24, 19, 11), CREAM],
    [star(24, 19.5, 8.5), GOLD],
  ],
  camera: [
    ["M8 15v-5h8v5zM26 15l2-6h10l2 6z", STEEL],
    ["M3 15h42v26H3z", LEATHER],
    [disc(24, 28, 10.5), STEEL],
    [disc(24, 28, 5.5), "#27506e"],
  ],
  eye: [
    ["M2 24q22-26 44 0q-22 26-44 0z", "#ffffff"],
    [disc(24, 24, 8), INK],
  ],
  horseshoe: [
    ["M11 6h9v5q-6 8-5 16q2 8 9 8t9-8q1-8-5-16V6h9v5q6 9 4 18q-3 15-17 15T7 29q-2-9 4-18z", "#c79a5b"],
    ["M12 19v1M11.5 28v1M16 36v1M36 19v1M36.5 28v1M32 36v1"],
  ],
};

/**
 * @param {string} name
 * @param {number} x The x of its centre.
 * @param {number} y
 * @param {number} size
 */
export function emblemOf(name, x, y, size) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 48})`;
  const outline = { stroke: INK, "stroke-width": 1.5, "stroke-linejoin": "round", "stroke-linecap": "round" };
  return svg(
    "g",
    { transform, ...outline },
    SHAPES[name].map(([d, fill = "none"]) => svg("path", { d, fill, "fill-rule": name === "handcuff" && "evenodd" })),
  );
}
