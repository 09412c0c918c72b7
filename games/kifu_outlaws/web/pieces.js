/** Draws the pieces on the table, each a button: characters, tokens and the stock. */

/** @import { Child } from "../../shell/dom.js" */
/** @import { PieceSelection } from "./selection.js" */
/** @import { Sighting } from "./sightings.js" */
/** @import { Card, Scene, Spot } from "./state.js" */

import { h } from "../../shell/dom.js";
import { counted, listed, spelled } from "../../shell/words.js";
import { backArt, badge, bars, card, chip, faceArt, sightingName, sightingNote } from "./art.js";
import { CHARACTERS, TOKENS } from "./descriptions.js";
import { touch } from "./selection.js";
import { sightings } from "./sightings.js";
import { gangOn, seatOn, spotAt } from "./state.js";

/**
 * @typedef {{scene: Scene, selection: PieceSelection, traces: Map<Spot, string>, touched: Map<Spot, string>}} Table
 * @typedef {{label: string, art: Child, subjects?: string[]}} Appearance
 */

/** @type {Sighting} */
const UNSEEN = { characters: [], sure: false };

/**
 * @param {Table} table
 * @param {"near" | "far"} side
 */
export function street(table, side) {
  const seat = seatOn(table.scene, side);
  const seen = sightings(table.scene.feed, seat);
  const pieces = gangOn(table.scene, side).street.map((each, column) => {
    const spot = spotAt(side, column);
    const look = character(each, seat, seen[column], table.traces.get(spot) === "Shown");
    return piece(table, spot, { ...look, label: `Column ${column}: ${look.label}` });
  });
  const label = `${table.scene.view.seats[seat].name}'s street`;
  return h("div", { class: ["street", side], role: "group", "aria-label": label }, leftToRight(table, pieces));
}

/**
 * @param {Table} table
 * @param {"near" | "far"} side
 */
export function saloon(table, side) {
  const seat = seatOn(table.scene, side);
  const pieces = gangOn(table.scene, side).saloon.map((each, place) => {
    const look = character(each, seat, UNSEEN, false);
    return piece(table, spotAt(`${side}-saloon`, place), { ...look, label: `Saloon: ${look.label}` });
  });
  const label = `${table.scene.view.seats[seat].name}'s saloon`;
  const sign = h("b", { class: "sign", "aria-hidden": true }, "Saloon");
  return h("div", { class: ["saloon", side], role: "group", "aria-label": label }, sign, pieces);
}

/** @param {Table} table */
export function line(table) {
  const columns = table.scene.view.state.tokens.map((kind, column) => {
    const name = kind === "hidden" ? "face down" : kind ? TOKENS[kind].name : "none";
    const art = kind ? chip(kind) : h("span", { class: "gap" });
    const look = { label: `Token ${column}: ${name}`, art, subjects: kind && kind !== "hidden" ? [kind] : [] };
    const number = h("b", { class: "number", "aria-hidden": true }, column);
    return h("div", { class: "column" }, number, piece(table, spotAt("token", column), look));
  });
  return h("div", { class: "line", role: "group", "aria-label": "Tokens" }, leftToRight(table, columns));
}

/** @param {Table} table */
export function stock(table) {
  const { stock_size, secrets } = table.scene.view.state;
  const kinds = secrets?.stock ?? Array(stock_size).fill("hidden");
  const contents = secrets && stock_size ? `: ${listed(kinds)}` : "";
  const art = h(
    "span",
    { class: ["pile", secrets && "spread"] },
    stock_size ? kinds.map(chip) : h("span", { class: "gap" }),
  );
  return h(
    "div",
    { class: "stock" },
    h("b", { "aria-hidden": true }, `Stock: ${stock_size}`),
    piece(table, spotAt("stock", 0), { label: `Stock of ${counted(stock_size, "token")}${contents}`, art }),
  );
}

/**
 * Orders the columns as the viewer sees them: for seat 1, column 0 is on the right.
 * The elements themselves are reordered, so that keyboard focus follows the same order.
 * @param {Table} table
 * @param {HTMLElement[]} columns
 */
function leftToRight({ scene }, columns) {
  return seatOn(scene, "near") ? columns.toReversed() : columns;
}

/**
 * @param {Card} card
 * @param {number} seat
 * @param {Sighting} sighting
 * @param {boolean} justShown
 * @returns {Appearance}
 */
function character({ character, camera, jailed }, seat, { characters, sure }, justShown) {
  const known = character ?? (sure ? characters[0] : null);
  if (known && (character || justShown)) {
    const exposed = sure && characters.length > 0 && !camera && !jailed;
    const notes = [spelled(known), camera && "under a camera", jailed && "in jail", exposed && "has been shown"];
    const art = card(faceArt(known), jailed && bars(), camera && badge("camera", 49), exposed && badge("eye", 49));
    return { label: notes.filter(Boolean).join(", "), art: [art, nameTag(spelled(known))], subjects: [known] };
  }
  if (!characters.length) return { label: "face down", art: card(backArt(seat)) };
  const label = `face down, ${sure ? "seen to be" : "perhaps"} the ${characters.map(spelled).join(" or the ")}`;
  const art = [card(backArt(seat, sightingNote(characters, sure))), nameTag(sightingName(characters, sure))];
  return { label, art, subjects: characters };
}

/**
 * Draws the name that takes the place of a card's own where the card is too small for it.
 * @param {string} name
 */
function nameTag(name) {
  return h("span", { class: "name-tag" }, name);
}

/**
 * @param {Table} table
 * @param {Spot} spot
 * @param {Appearance} look
 */
function piece({ scene, selection, traces, touched }, spot, { label, art, subjects = [] }) {
  const [subject] = subjects;
  const chosen = selection.picked.includes(spot);
  const verb = selection.next.get(spot);
  const trace = !selection.picked.length && traces.get(spot);
  const word = verb || trace;
  const classes = [chosen && "chosen", verb !== undefined && "legal", touched.has(spot) && "touched"];
  return h(
    "button",
    {
      class: ["piece", ...classes],
      key: spot,
      title: subject && (CHARACTERS[subject] ?? `${TOKENS[subject].name}. ${TOKENS[subject].use}`),
      "aria-label": word ? `${label} (${word})` : label,
      "aria-pressed": scene.legal.length ? chosen : null,
      onclick: (event) => {
        const stage = event.currentTarget.closest(".stage");
        touch(scene, selection, { spot, subjects });
        // The action bar stays on screen only during a live game.
        stage.querySelector(".about")?.scrollIntoView({ block: "nearest" });
      },
    },
    art,
    word && h("small", { class: verb ? "verb" : "trace" }, word),
  );
}
