/** The shape and colour that identify each seat on its plate, on its pieces and in the chart. */

import { h, svg } from "./dom.js";

/** Paths within 8 of the origin: a disc, a square, a triangle, a diamond, a cross and a star. */
export const SEAT_SHAPES = [
  "M-6.5 0a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0z",
  "M-6-6h12v12h-12z",
  "M0-7l7.5 13h-15z",
  "M0-8l7.5 8-7.5 8-7.5-8z",
  "M-2.5-7h5v4.5h4.5v5h-4.5v4.5h-5v-4.5h-4.5v-5h4.5z",
  "M0-8l2.3 5.2 5.6.6-4.2 3.8 1.2 5.6-4.9-2.9-4.9 2.9 1.2-5.6-4.2-3.8 5.6-.6z",
];

/**
 * The class that sets a seat's colour. After six seats the colours shift by one, so each pair with a shape is unique.
 * @param {number} seat
 */
export function seatClass(seat) {
  return `seat-${(seat + Math.floor(seat / SEAT_SHAPES.length)) % SEAT_SHAPES.length}`;
}

/** @param {number} seat */
export function seatMark(seat) {
  const props = { class: ["mark", seatClass(seat)], viewBox: "-9 -9 18 18", "aria-hidden": true };
  return svg("svg", props, svg("path", { d: SEAT_SHAPES[seat % SEAT_SHAPES.length] }));
}

/** The mark of an account that a program plays. */
export function programMark() {
  return h("span", { class: "tag", title: "A program plays this account" }, "program");
}
