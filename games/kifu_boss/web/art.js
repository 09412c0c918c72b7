/** Draws the cities' landmarks, the penalty icons, the gangsters and the police badges. */

/** @import { Crew, Kind } from "./state.js" */

import { svg } from "../../shell/dom.js";
import { SEAT_SHAPES } from "../../shell/marks.js";
import { counted, listed } from "../../shell/words.js";

/** The cities. Each `landmark` is a path that rests on the bottom edge of a box of 100 by 44. */
export const CITIES = /** @type {Record<string, {title: string, code: string, ink: string, landmark: string}>} */ ({
  new_york: {
    title: "New York",
    code: "NY",
    ink: "#2a5c9c",
    landmark: "M8 44V30h9v-7h9v11h4V19l5-8l5 8v13h3V20h2v-7h3V8h1.3L50 0l.7 8H52v5h3v7h2v14h4V17h10v10h4v-5h8v10h9v12z",
  },
  boston: {
    title: "Boston",
    code: "BO",
    ink: "#27703f",
    landmark:
      "M18 35h66l-9 9H27zM37 34V5h1.5v29zM58 34V1h1.5v33zM28 8h18q-3 5 0 10H28q3-5 0-10zM26 20h21q-3 6 0 12H26q3-6 0-12zM50 4h18q-3 6 0 12H50q3-6 0-12zM49 18h21q-3 7 0 14H49q3-7 0-14zM72 11l17 21H73z",
  },
  detroit: {
    title: "Detroit",
    code: "DE",
    ink: "#a5481a",
    landmark:
      "M10 44V28l14-8v8l14-8v8l14-8v8h6l2-19h5l2 19h4l2-15h5l2 15h10v16zM16 33v5h8v-5zM30 33v5h8v-5zM44 33v5h8v-5zM62 7q1-7 9-5q6-3 10 1q7-1 8 4q-8 2-14-1q-6 2-13 1z",
  },
  kansas_city: {
    title: "Kansas City",
    code: "KC",
    ink: "#7d6410",
    landmark:
      "M50 15q-12 0-19-1Q16 11 14 2q7 8 20 6q8-2 16-1q8-1 16 1q13 2 20-6q-2 9-17 12q-7 1-19 1zM39 14h22l10 3l-3 5l-8-1l-3 13q3 9-7 9t-7-9l-3-13l-8 1l-3-5zM43 20v3h3v-3zM54 20v3h3v-3z",
  },
  cincinnati: {
    title: "Cincinnati",
    code: "CI",
    ink: "#6b3f9b",
    landmark:
      "M2 33h96v3H2zM22 44V10l5-5l5 5v34zM68 44V10l5-5l5 5v34zM25 31h4V20q-2-4-4 0zM71 31h4V20q-2-4-4 0zM32 11q18 29 36 0v3q-18 28-36 0zM22 11Q14 27 2 31v2q13-4 20-19zM78 11q8 16 20 20v2q-13-4-20-19zM40 22h1v11h-1zM49.5 27h1v6h-1zM59 22h1v11h-1z",
  },
  memphis: {
    title: "Memphis",
    code: "ME",
    ink: "#14707a",
    landmark:
      "M8 37h64v7H16zM18 36V26h5v-8h7V6l-2-3h8l-2 3v12h5V6l-2-3h8l-2 3v12h19v8h7v10zM24 29v4h6v-4zM35 29v4h6v-4zM46 29v4h6v-4zM57 29v4h6v-4zM71 33a11 11 0 1 1 22 0a11 11 0 1 1-22 0zM74 32h7v-7q-6 1-7 7zM83 25v7h7q-1-6-7-7zM90 34h-7v7q6-1 7-7zM81 41v-7h-7q1 6 7 7z",
  },
  philadelphia: {
    title: "Philadelphia",
    code: "PH",
    ink: "#9a2c62",
    landmark:
      "M28 3h44v6H54v3q8 1 9 11t7 14v2H51l2-6l-3-4l2-7l-4 7l3 4l-3 6H30v-2q6-4 7-14t9-11V9H28zM47 40h6q0 4-3 4t-3-4zM24 3h3v41h-3zM73 3h3v41h-3z",
  },
  chicago: {
    title: "Chicago",
    code: "CH",
    ink: "#8f1a1f",
    landmark:
      "M8 37v-9q0-4 6-5l22-2l5-13h33q5 0 6 6l2 10q8 2 9 13h-6a9 9 0 0 0-18 0H35a9 9 0 0 0-18 0zM44 12l-3 9h14v-9zM59 12v9h17l-2-9zM19 37a7 7 0 1 1 14 0a7 7 0 1 1-14 0zM69 37a7 7 0 1 1 14 0a7 7 0 1 1-14 0z",
  },
});

/** The rewards that harm their winner. Each `path` is an icon in a box of 20 by 20. */
export const PENALTIES = /** @type {Record<string, {effect: string, path: string}>} */ ({
  gun: {
    effect: "an expert is killed",
    path: "M1 4h1.5V3H4v1h12l2-1.5l1 1L17.5 6l2 10.5h-5L13.2 12H9V8H1zM10.3 8v2.7h2.6L12.3 8z",
  },
  hospital: { effect: "an expert misses a round", path: "M7 2h6v5h5v6h-5v5H7v-5H2V7h5z" },
  prison: {
    effect: "an expert misses two rounds",
    path: "M2 2h16v16H2zM4 4v12h2.7V4zM8.7 4v12h2.6V4zM13.3 4v12H16V4z",
  },
  banishment: {
    effect: "shut out of Cincinnati",
    path: "M1.5 10a8.5 8.5 0 1 1 17 0a8.5 8.5 0 1 1-17 0zM4.5 8.2v3.6h11V8.2z",
  },
});

/** @param {string} city */
export function landmark(city) {
  return svg(
    "svg",
    { class: "landmark", viewBox: "0 0 100 44", "aria-hidden": true },
    svg("path", { d: CITIES[city].landmark }),
  );
}

/** @param {string} name */
export function penaltyIcon(name) {
  return svg(
    "svg",
    { class: "penalty-icon", width: 16, fill: "currentColor", viewBox: "0 0 20 20", "aria-hidden": true },
    svg("path", { d: PENALTIES[name].path, "fill-rule": "evenodd" }),
  );
}

/**
 * Draws one gangster.
 * An expert is tall, in a fedora and a coat of the seat's colour. An occasional is short and pale, in a flat cap.
 * @param {Kind} kind
 * @param {number} seat
 * @param {string} colour
 */
export function gangsterArt(kind, seat, colour) {
  const expert = kind === "experts";
  const hat = expert
    ? "M2 10.5Q5 8 7 8L8 2q2-1.5 4 0q2-1.5 4 0l1 6q2 0 5 2.5q-10 3-20 0z"
    : "M6 16q0-6 7-5.5q5 .5 5 3.5l3.5 2.5z";
  return svg(
    "g",
    { stroke: "#14161c", "stroke-linejoin": "round", "stroke-width": 0.9 },
    svg("path", {
      d: expert ? "M1.5 33.5V24q0-5 10.5-7q10.5 2 10.5 7v9.5z" : "M4.5 33.5V27q0-4 7.5-5q7.5 1 7.5 5v6.5z",
      fill: expert ? colour : "#f3ecdc",
    }),
    svg("circle", { cx: 12, cy: expert ? 13.5 : 18, r: expert ? 5.2 : 4.4, fill: "#efd3ae" }),
    svg("path", { d: hat, fill: colour }),
    expert && svg("path", { d: "M7.2 6.5h9.6l.3 2H6.9z", fill: "#f3ecdc", stroke: "none" }),
    svg("path", {
      d: SEAT_SHAPES[seat],
      fill: "#14161c",
      stroke: "none",
      transform: expert ? "translate(12 26.5) scale(0.55)" : "translate(12 28.5) scale(0.42)",
    }),
  );
}

/**
 * @param {Kind} kind
 * @param {number} seat
 */
export function gangster(kind, seat) {
  const props = { class: ["gangster", `seat-${seat}`], viewBox: "0 0 24 34", "aria-hidden": true };
  return svg("svg", props, gangsterArt(kind, seat, "var(--seat)"));
}

/** @param {Crew} crew */
export function crewName({ experts, occasionals }) {
  const kinds = [experts ? counted(experts, "expert") : "", occasionals ? counted(occasionals, "occasional") : ""];
  return listed(kinds.filter(Boolean)) || "nobody";
}

/**
 * Draws a police card's badge: a star for gold, a shield for silver, or both.
 * @param {string} card
 */
export function badge(card) {
  const star = { d: SEAT_SHAPES[5], fill: "#f5bd2f", transform: `scale(${card === "both" ? 0.8 : 1.2})` };
  return svg(
    "svg",
    { viewBox: "-11 -11 22 22", stroke: "#14161c", "stroke-width": 0.8, "aria-hidden": true },
    card !== "gold" && svg("path", { d: "M0-10q4 3 9 2q1 13-9 18q-10-5-9-18q5 1 9-2z", fill: "#bcc5d1" }),
    card !== "silver" && svg("path", star),
  );
}
