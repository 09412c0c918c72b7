/** Draws playing cards, each in a box of 70 by 100. */

import { svg } from "../../shell/dom.js";

/** The four suits. Each `path` draws the suit's symbol within 10 units of the origin. */
const SUITS = /** @type {Record<string, {name: string, sign: string, ink: string, path: string}>} */ ({
  C: {
    name: "clubs",
    sign: "♣",
    ink: "#1c1f24",
    path: "M-3.3-1.8A4.7 4.7 0 1 1 3.3-1.8A4.6 4.6 0 1 1 1 3.8Q1.3 8 4 10H-4Q-1.3 8-1 3.8A4.6 4.6 0 1 1-3.3-1.8z",
  },
  D: {
    name: "diamonds",
    sign: "♦",
    ink: "#c2262e",
    path: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10z",
  },
  H: {
    name: "hearts",
    sign: "♥",
    ink: "#c2262e",
    path: "M0 9.5C-3 4.5-9.5 1-9.5-4C-9.5-10-1.5-11 0-4.5C1.5-11 9.5-10 9.5-4C9.5 1 3 4.5 0 9.5z",
  },
  S: {
    name: "spades",
    sign: "♠",
    ink: "#1c1f24",
    path: "M0-10C3-5.5 9-2.5 9 2C9 7 3 7.5 1 4Q1.3 8 4 10H-4Q-1.3 8-1 4C-3 7.5-9 7-9 2C-9-2.5-3-5.5 0-10z",
  },
});

/** @type {Record<string, string>} */
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

/** @type {Record<string, string>} */
const HATS = {
  J: "M-8-13q-1-9 9-8q6 0 10-5q1 7-3 13z",
  Q: "M-7-13l-3-9 6 4 4-7 4 7 6-4-3 9z",
  K: "M-8-13v-11l4 4 4-5 4 5 4-4v11z",
};

/** For each number card, the y positions of its rows of two pips, and of its single centred pips. */
const PIPS = /** @type {Record<string, [number[], number[]]>} */ ({
  2: [[], [-21, 21]],
  3: [[], [-21, 0, 21]],
  4: [[-21, 21], []],
  5: [[-21, 21], [0]],
  6: [[-21, 0, 21], []],
  7: [[-21, 0, 21], [-10.5]],
  8: [
    [-21, 0, 21],
    [-10.5, 10.5],
  ],
  9: [[-24, -8, 8, 24], [0]],
  T: [
    [-24, -8, 8, 24],
    [-16, 16],
  ],
});

/** @param {string} card */
export function suitName(card) {
  return SUITS[card[1]].name;
}

/** @param {string} card */
export function pointsOf(card) {
  return card === "QS" ? 13 : Number(card[1] === "H");
}

/** @param {string} card */
export function cardName(card) {
  return `${RANK_NAMES[card[0]] ?? card[0]} of ${suitName(card)}`;
}

/**
 * Writes a card with its suit's symbol: `TD` as `10♦`.
 * The variation selector at the end stops a phone from drawing the symbol as an emoji.
 * @param {string} card
 */
export function cardSign(card) {
  return `${rankLabel(card)}${SUITS[card[1]].sign}\ufe0e`;
}

/**
 * Orders cards so that black and red suits alternate, which makes neighbouring suits easy to tell apart.
 * @param {string[]} cards In standard order.
 */
export function arranged(cards) {
  return [..."CDSH"].flatMap((suit) => cards.filter((card) => card[1] === suit));
}

/** @param {string} card */
export function cardFace(card) {
  const props = { class: "card", viewBox: "0 0 70 100", role: "img", "aria-label": cardName(card), "data-card": card };
  return svg("svg", props, cardArt(card));
}

/** @param {string} card */
export function cardArt(card) {
  const corner = (turn = 0) =>
    svg(
      "g",
      { transform: `rotate(${turn} 35 50)` },
      svg(
        "text",
        { x: 11.5, y: 20, "letter-spacing": card[0] === "T" ? -2.5 : 0, dx: card[0] === "T" && -1 },
        rankLabel(card),
      ),
      pip(card, 11, 29.5, 0.56),
    );
  return svg(
    "g",
    {
      fill: SUITS[card[1]].ink,
      "font-size": 20,
      "font-weight": 700,
      "font-family": "Arial, sans-serif",
      "text-anchor": "middle",
    },
    svg("rect", { x: 0.5, y: 0.5, width: 69, height: 99, rx: 6, fill: "#fffdf7", stroke: "#b9b4a6" }),
    corner(),
    corner(180),
    svg("g", { transform: "translate(35 50)" }, centreArt(card)),
  );
}

/** @param {string} card */
function rankLabel(card) {
  return card[0] === "T" ? "10" : card[0];
}

/** @param {string} card */
function centreArt(card) {
  if (card[0] === "A") return pip(card, 0, 0, 1.6);
  if (card[0] in HATS) return courtArt(card);
  const [pairs, singles] = PIPS[card[0]];
  return [
    ...pairs.flatMap((y) => [pip(card, -9, y, 0.55), pip(card, 9, y, 0.55)]),
    ...singles.map((y) => pip(card, 0, y, 0.55)),
  ];
}

/** @param {string} card */
function courtArt(card) {
  const { ink } = SUITS[card[1]];
  return [
    svg("rect", { x: -15, y: -29, width: 30, height: 58, rx: 3, fill: "#f6ead0", stroke: "#c99a2e" }),
    card[0] === "Q" && svg("path", { d: "M-7-13q-6 10-4 19h22q2-9-4-19z", fill: "#9a6420" }),
    svg("path", { d: "M-14.5 28.5v-15q2-9 14.5-11q12.5 2 14.5 11v15z" }),
    svg("ellipse", { cy: -6, rx: 7, ry: 8.5, fill: "#fffdf7", stroke: ink, "stroke-width": 0.8 }),
    card[0] === "K" && svg("path", { d: "M-7-4q7 4 14 0q0 9-7 13q-7-4-7-13z", fill: "#a9a595" }),
    svg("path", { d: "M-3.5-8h1.7v1.7h-1.7zM1.8-8h1.7v1.7h-1.7z" }),
    svg("path", { d: HATS[card[0]], fill: "#dca928", stroke: ink, "stroke-width": 0.8, "stroke-linejoin": "round" }),
    svg("g", { fill: "#fffdf7" }, pip(card, 0, 18, 0.6)),
  ];
}

/**
 * @param {string} card
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function pip(card, x, y, scale) {
  return svg("path", { d: SUITS[card[1]].path, transform: `translate(${x} ${y}) scale(${scale})` });
}
