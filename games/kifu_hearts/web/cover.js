import { svg } from "../../shell/dom.js";
import { cardArt } from "./cards.js";

export const blurb = "Duck the tricks and dodge the queen of spades, or take it all and shoot the moon.";

export function emblem() {
  const fanned = ["2C", "QS", "AH"].map((card, index) =>
    svg("g", { transform: `rotate(${(index - 1) * 19} 60 100) translate(40 11) scale(0.57)` }, cardArt(card)),
  );
  return svg(
    "svg",
    { viewBox: "0 0 120 80", "aria-hidden": true },
    svg("rect", { width: 120, height: 80, fill: "#1b654d" }),
    fanned,
  );
}
