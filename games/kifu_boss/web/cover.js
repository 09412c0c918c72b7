import { svg } from "../../shell/dom.js";
import { CITIES, gangsterArt } from "./art.js";

export const blurb =
  "Work out what each city hides, bluff with the cards you hold, and send your gangsters for the money.";

export function emblem() {
  return svg(
    "svg",
    { viewBox: "0 0 120 80", "aria-hidden": true },
    svg("rect", { width: 120, height: 80, fill: "#7d1b22" }),
    svg("circle", { cx: 60, cy: 36, r: 29, fill: "#f0c96a" }),
    svg("path", { d: CITIES.new_york.landmark, fill: "#1a1f2e", transform: "translate(-42 18) scale(1.1 1.41)" }),
    svg("path", { d: CITIES.new_york.landmark, fill: "#1a1f2e", transform: "translate(158 27) scale(-1.1 1.21)" }),
    svg("g", { transform: "translate(36 14) scale(2)" }, gangsterArt("experts", 3, "#56637d")),
  );
}
