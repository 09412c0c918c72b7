/** Draws the middle of the table: the deck, the flood and the discards, on the river. */

/** @import { Child } from "../../shell/dom.js" */
/** @import { Scene, State } from "./state.js" */

import { h, svg } from "../../shell/dom.js";
import { counted, listed, spelled } from "../../shell/words.js";
import { cardBack, cardFace } from "./cards.js";
import { waves } from "./icons.js";
import { locustIsDiscarded } from "./state.js";

const TOP_CARDS_SHOWN = 5;

/** @param {Scene} scene */
export function river(scene) {
  const { state } = scene.view;
  const out = locustIsDiscarded(scene);
  return h(
    "div",
    { class: "river" },
    landscape(),
    h(
      "div",
      { class: "middle" },
      h(
        "div",
        { class: "piles" },
        pile("Deck", state.deck_size, cardBack()),
        pile("Discards", state.discard_size, out ? cardFace("locust") : cardBack()),
      ),
      flood(scene),
      h(
        "div",
        { class: "deck-status" },
        h("b", {}, state.reshuffles_left ? `${counted(state.reshuffles_left, "reshuffle")} left` : "Last deck"),
        h("span", {}, out ? "The locust has struck" : "The locust is in the deck"),
        topOfDeck(state),
      ),
    ),
  );
}

/**
 * @param {string} name
 * @param {number} size
 * @param {Child} top
 */
function pile(name, size, top) {
  return h(
    "figure",
    { class: "pile" },
    h("div", { class: size ? "heap" : "vacant", vars: { depth: Math.min(3, Math.ceil(size / 15)) } }, size > 0 && top),
    h("figcaption", {}, `${name} `, h("b", {}, size)),
  );
}

/** @param {Scene} scene */
function flood({ view, fresh }) {
  const crops = view.state.flood;
  const turned = fresh.some((fact) => fact.type === "flooded");
  return h(
    "figure",
    { class: ["flood", turned && "turned"] },
    crops.length ? cardFace(crops.join("+")) : h("div", { class: "vacant" }),
    h("figcaption", {}, h("small", {}, waves(), " Flood"), h("b", {}, crops.length ? spelled(listed(crops)) : "None")),
  );
}

/** @param {State} state */
function topOfDeck({ secrets }) {
  if (!secrets?.deck.length) return null;
  return h("div", { class: "shown" }, h("span", {}, "Next"), secrets.deck.slice(0, TOP_CARDS_SHOWN).map(cardFace));
}

function landscape() {
  /** @type {(d: string, fill: string) => SVGElement} */
  const shape = (d, fill) => svg("path", { d, fill });
  const ripples = [
    [30, 92],
    [150, 140],
    [290, 74],
    [330, 146],
    [560, 142],
    [610, 78],
    [770, 138],
    [820, 88],
  ];
  return svg(
    "svg",
    { class: "landscape", viewBox: "0 0 900 160", preserveAspectRatio: "xMidYMin slice", "aria-hidden": true },
    shape("M0 0H900V60H0z", "var(--sky)"),
    svg("circle", { cx: 610, cy: 18, r: 11, fill: "var(--sun)" }),
    shape("M655 44L700 6L745 44zM728 44L760 16L792 44zM785 44L803 28L821 44z", "#d09a4a"),
    shape("M700 6L745 44H712zM760 16L792 44H769zM803 28L821 44H808z", "#9c6a2b"),
    shape("M0 34Q120 22 260 36T560 38T900 36V70H0z", "#c48f45"),
    [34, 62, 330, 560, 862].map((x, index) => palm(x, 44, index % 2 ? 0.75 : 1)),
    shape("M0 44Q150 36 300 45T600 44T900 43V70H0z", "#4f8a3c"),
    shape("M0 50Q150 42 300 51T600 50T900 49V400H0z", "var(--water)"),
    ripples.map(([x, y]) =>
      svg("path", {
        d: `M${x} ${y}q6-5 12 0t12 0t12 0t12 0`,
        fill: "none",
        stroke: "#ffffff",
        opacity: 0.16,
        "stroke-width": 2,
      }),
    ),
  );
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function palm(x, y, scale) {
  return svg("path", {
    d: "M-2 0Q-1-16 1-27Q-7-27-13-19Q-12-30-1-30Q-6-35-13-33Q-5-40 2-32Q8-41 17-34Q9-35 5-30Q15-30 17-19Q11-27 3-27Q1-14 2 0z",
    fill: "#2f5f2c",
    transform: `translate(${x} ${y}) scale(${scale})`,
  });
}
