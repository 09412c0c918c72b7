/** Draws Nile's cards, each in a box of 70 by 100. */

import { svg } from "../../shell/dom.js";
import { spelled } from "../../shell/words.js";
import { PICTURES, picture } from "./icons.js";

const LETTERING = { "font-family": "Arial, sans-serif", "font-weight": 700, "text-anchor": "middle" };

/** @param {string} card */
export function cardName(card) {
  return card.includes("+") ? `${card.replace("+", " or ")} speculation` : card;
}

/** @param {string} card */
export function cardFace(card) {
  const props = { class: "card", viewBox: "0 0 70 100", role: "img", "aria-label": cardName(card), "data-card": card };
  return svg("svg", props, cardArt(card));
}

/** @param {string} card */
export function cardArt(card) {
  const [first, second] = card.split("+");
  return svg("g", LETTERING, blank(second ? "#2b2440" : "#fffaea"), second ? pair(first, second) : single(first));
}

export function cardBack() {
  return svg(
    "svg",
    { class: "card", viewBox: "0 0 70 100", "aria-hidden": true },
    blank("#fffaea"),
    svg("rect", { x: 4, y: 4, width: 62, height: 92, rx: 4, fill: "#1c3f7c" }),
    svg("circle", { cx: 35, cy: 27, r: 8, fill: "#e9b949" }),
    svg("path", { d: "M12 66L35 39L58 66z", fill: "#e9b949" }),
    svg("path", { d: "M35 39L58 66H42z", fill: "#b9862a" }),
    svg("path", {
      d: `M11 77${"l4-4l4 4".repeat(6)}M11 86${"l4-4l4 4".repeat(6)}`,
      fill: "none",
      stroke: "#7cc6e8",
      "stroke-width": 2,
    }),
  );
}

/** @param {string} fill */
function blank(fill) {
  return svg("rect", { x: 0.5, y: 0.5, width: 69, height: 99, rx: 6, fill, stroke: "#a8966c" });
}

/** @param {string} name */
function single(name) {
  const { ink, tint } = PICTURES[name];
  return [
    svg("rect", { x: 4, y: 4, width: 62, height: 80, rx: 4, fill: tint }),
    picture(name, 35, 40, 1.4),
    svg("path", { d: "M4 76h62v16q0 4-4 4h-54q-4 0-4-4z", fill: ink }),
    svg("text", { x: 35, y: 91, "font-size": 15, fill: "#ffffff" }, spelled(name)),
  ];
}

/** @param {...string} crops */
function pair(...crops) {
  return crops.flatMap((crop, half) => {
    const { ink, tint } = PICTURES[crop];
    const top = 4 + half * 47.5;
    return [
      svg("rect", { x: 4, y: top, width: 62, height: 44.5, rx: 4, fill: tint }),
      picture(crop, 35, top + 15.5, 0.68),
      svg("text", { x: 35, y: top + 41, "font-size": 15, fill: ink }, spelled(crop)),
    ];
  });
}
