import { svg } from "../../shell/dom.js";
import { backArt, namelessFaceArt } from "./art.js";

export const blurb = "Two gangs, one street, every face hidden. Win the election, or find their Governor first.";

const ROOFS = "M0 62V34h5v-5h12v5h5v8h10v20h56V40h8v-9h6l5-5 5 5h8v31z";

export function emblem() {
  const cards = [backArt(1), namelessFaceArt("hitman"), namelessFaceArt("sheriff")].map((art, place) =>
    svg("g", { transform: `rotate(${[0, -17, 17][place]} 60 140) translate(43 19) scale(0.57)` }, art),
  );
  return svg(
    "svg",
    { viewBox: "0 0 120 80", "aria-hidden": true },
    svg("rect", { width: 120, height: 80, fill: "#e39a4c" }),
    svg("circle", { cx: 60, cy: 38, r: 32, fill: "#fbd98a" }),
    svg("path", { d: ROOFS, fill: "#5a3320" }),
    svg("rect", { y: 60, width: 120, height: 20, fill: "#7d4c2a" }),
    cards,
  );
}
