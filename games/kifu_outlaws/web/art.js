/** Draws cards and tokens. Colours are attributes, because the rules and the home page lack the table's CSS. */

/** @import { Child } from "../../shell/dom.js" */

import { svg } from "../../shell/dom.js";
import { spelled } from "../../shell/words.js";
import { CREAM, emblemOf, GOLD, INK } from "./emblems.js";

/** @type {Record<string, string>} */
const GROUNDS = {
  governor: "#b49ad8",
  hitman: "#c94f42",
  sheriff: "#3f74b5",
  indian: "#45a79b",
  storekeep: "#7fa650",
  dancer: "#eb9dbb",
  reporter: "#7d93a3",
  bandit: "#eda84e",
  reverend: "#d5d0c4",
  mayor: "#2f7554",
  ballot: "#b9e0bf",
  bogus: "#a59c8f",
  bullet: "#f3c1ae",
  handcuff: "#a9c9ee",
  election: "#ffe08a",
};
const BACKS = ["#27496d", "#7d3420"];
const LETTER = 7.4;
const NARROW_LETTER = 4.6;

/**
 * Draws a card's name. Its length is fixed, so that it fits in any font.
 * It is 11 pixels high on a card 53 wide, so a smaller card must hide it.
 * @param {string} words
 * @param {string} fill
 */
function caption(words, fill) {
  const font = { "font-size": 12.5, "font-weight": 700, "font-family": "Georgia, serif", "text-anchor": "middle" };
  const natural = [...words].reduce((sum, letter) => sum + ("Ifirt".includes(letter) ? NARROW_LETTER : LETTER), 3);
  const fit = { textLength: Math.min(54, natural), lengthAdjust: "spacingAndGlyphs" };
  return svg("text", { x: 30, y: 78, fill, ...font, ...fit }, words);
}

/** Draws a character's face, with its name, in a box of 60 by 84. @param {string} character */
export function faceArt(character) {
  return [...namelessFaceArt(character), caption(spelled(character), INK)];
}

/** @param {string} character */
export function namelessFaceArt(character) {
  return [
    svg("rect", { width: 60, height: 84, rx: 5, fill: CREAM }),
    svg("path", { d: "M3.5 65V15q9 0 12-8q14.5-7 29 0q3 8 12 8v50z", fill: GROUNDS[character], stroke: INK }),
    emblemOf(character, 30, 38, 45),
  ];
}

/**
 * @param {number} seat
 * @param {SVGElement} [middle]
 */
export function backArt(seat, middle) {
  const frame = { x: 4, y: 4, width: 52, height: 76, rx: 3, fill: "none", stroke: "#c79a5b" };
  return [
    svg("rect", { x: 0.5, y: 0.5, width: 59, height: 83, rx: 5, fill: BACKS[seat], stroke: CREAM }),
    middle ?? [
      svg("rect", frame),
      svg("path", { d: "M30 11l22 31-22 31-22-31z", fill: "#00000038", stroke: "#c79a5b", "stroke-dasharray": "2 2" }),
      emblemOf("horseshoe", 30, 42, 25),
    ],
  ];
}

/** Draws a token in a box of 60 by 60. @param {string} kind A kind of token, or `hidden`. */
function chipArt(kind) {
  const ring = { cx: 30, cy: 30, r: 25, fill: "none" };
  const hidden = kind === "hidden";
  const query = { x: 30, y: 40, fill: GOLD, "font-size": 29, "font-weight": 700, "font-family": "Georgia, serif" };
  return [
    svg("circle", { ...ring, r: 29, fill: hidden ? "#3d2819" : GROUNDS[kind], stroke: INK, "stroke-width": 1.5 }),
    svg("circle", { ...ring, stroke: hidden ? "#c79a5b" : CREAM, "stroke-width": 2, "stroke-dasharray": "5 2.85" }),
    hidden ? svg("text", { ...query, "text-anchor": "middle" }, "?") : emblemOf(kind, 30, 30, 37),
  ];
}

/** @param {...Child} art */
export function card(...art) {
  return svg("svg", { class: "card", viewBox: "0 0 60 84", width: 54, "aria-hidden": true }, ...art);
}

/** @param {string} kind */
export function chip(kind) {
  return svg("svg", { class: "chip", viewBox: "0 0 60 60", width: 40, "aria-hidden": true }, chipArt(kind));
}

/** @param {string} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 48 48", "aria-hidden": true }, emblemOf(name, 24, 24, 48));
}

/**
 * Draws the note on the back of a card: who it is, or who it may be.
 * @param {string[]} characters
 * @param {boolean} sure
 */
export function sightingNote(characters, sure) {
  const alone = characters.length === 1;
  const radius = alone ? 21 : 15;
  const medals = characters.map((character, place) => {
    const [cx, cy] = alone ? [30, 38] : [21 + 18 * place, 25 + 24 * place];
    const edge = { stroke: CREAM, "stroke-width": 1.5, "stroke-dasharray": !sure && "3 3" };
    return [
      svg("circle", { cx, cy, r: radius, fill: GROUNDS[character], ...edge }),
      emblemOf(character, cx, cy, radius * 1.45),
    ];
  });
  return svg("g", {}, medals, caption(sightingName(characters, sure), CREAM));
}

/**
 * @param {string[]} characters
 * @param {boolean} sure
 */
export function sightingName(characters, sure) {
  return characters.length === 1 ? `${spelled(characters[0])}${sure ? "" : "?"}` : "Either?";
}

export function bars() {
  const d = "M7 2v63M20 2v63M40 2v63M53 2v63M2 9h56M2 61h56";
  return [
    svg("path", { d, stroke: INK, "stroke-width": 4, "stroke-linecap": "round" }),
    svg("path", { d, stroke: "#aab3bb", "stroke-width": 1.6, "stroke-linecap": "round" }),
  ];
}

/**
 * @param {string} name
 * @param {number} x
 */
export function badge(name, x) {
  const disc = svg("circle", { cx: x, cy: 56, r: 10, fill: CREAM, stroke: INK, "stroke-width": 1.2 });
  return [disc, emblemOf(name, x, 55.5, 16)];
}
