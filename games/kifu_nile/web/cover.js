import { svg } from "../../shell/dom.js";
import { cardArt } from "./cards.js";

export const blurb = "Plant by the river, bet on the flood and store some of everything: your scarcest crop decides.";

export function emblem() {
  const fanned = ["papyrus", "flax", "wheat"].map((card, place) =>
    svg("g", { transform: `rotate(${(place - 1) * 21} 60 112) translate(43 21) scale(0.49)` }, cardArt(card)),
  );
  return svg(
    "svg",
    { viewBox: "0 0 120 80", "aria-hidden": true },
    svg("rect", { width: 120, height: 80, fill: "#f0c572" }),
    svg("circle", { cx: 102, cy: 15, r: 8, fill: "#d9622b" }),
    svg("path", { d: "M-12 52L17 14L46 52zM84 52L106 28L128 52z", fill: "#b97c34" }),
    svg("path", { d: "M0 52q15-5 30 0t30 0t30 0t30 0V80H0z", fill: "#17658f" }),
    fanned,
  );
}
