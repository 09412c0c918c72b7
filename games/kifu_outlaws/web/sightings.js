/** Tracks shown characters and recent moves from the feed, since a shown character stays face down in the state. */

/** @import { Entry, Fact } from "../../shell/types.js" */
/** @import { Scene, Spot } from "./state.js" */

import { COLUMNS, seatOn, spotAt } from "./state.js";

/** @typedef {{characters: string[], sure: boolean}} Sighting Who is in a column, or who may be since a shuffle. */

const RECENT_MOVES = 2;

/**
 * Returns what everyone has been told about each column of a seat's street.
 * @param {Entry[]} feed
 * @param {number} seat
 */
export function sightings(feed, seat) {
  /** @type {Sighting[]} */
  const street = COLUMNS.map(() => ({ characters: [], sure: false }));
  for (const fact of feed.flatMap((entry) => entry.facts)) {
    if (fact.to || fact.seat !== (fact.type === "lured" ? 1 - seat : seat)) continue;
    if (fact.type === "shown") see(street, fact.column, fact.character);
    else if (fact.type === "lured") exchange(street, [fact.column, fact.facing]);
    else if (fact.type === "swapped") exchange(street, fact.columns);
    else if (fact.type === "swapped_or_feinted") doubt(street, fact.columns, []);
    else if (fact.type === "saloon_visited") visit(street, fact);
  }
  return street;
}

/**
 * @param {Sighting[]} street
 * @param {string} character
 */
function forget(street, character) {
  for (const sighting of street) sighting.characters = sighting.characters.filter((other) => other !== character);
}

/**
 * @param {Sighting[]} street
 * @param {number} column
 * @param {string} character
 */
function see(street, column, character) {
  forget(street, character);
  street[column] = { characters: [character], sure: true };
}

/**
 * @param {Sighting[]} street
 * @param {number[]} columns
 */
function exchange(street, [one, other]) {
  [street[one], street[other]] = [street[other], street[one]];
}

/**
 * Records that whoever was known to be in one of the columns may now be in either.
 * A character who may also be in a third column is forgotten.
 * @param {Sighting[]} street
 * @param {number[]} columns
 * @param {string[]} newcomers
 */
function doubt(street, columns, newcomers) {
  const elsewhere = street.flatMap((sighting, column) => (columns.includes(column) ? [] : sighting.characters));
  const here = () => columns.flatMap((column) => street[column].characters);
  for (const character of here()) if (elsewhere.includes(character)) forget(street, character);
  const characters = [...new Set([...here(), ...newcomers])];
  for (const column of columns) street[column] = { characters, sure: false };
}

/**
 * @param {Sighting[]} street
 * @param {Fact} fact
 */
function visit(street, { columns, came_out, went_in, face_up }) {
  forget(street, went_in);
  doubt(street, columns, [came_out]);
  for (const place of [0, 1]) if (face_up[place]) see(street, columns[place], face_up[place]);
}

/**
 * Returns the last moves, leaving out the arranging.
 * @param {Entry[]} feed
 */
export function latest(feed, count = RECENT_MOVES) {
  const moves = feed.filter(({ by, facts }) => by && !facts.some((fact) => fact.type === "arranged"));
  return moves.slice(-count);
}

/**
 * Returns a one-word label for each piece that the facts affected.
 * @param {Scene} scene
 * @param {Fact[]} facts
 */
export function traces(scene, facts) {
  /** @type {Map<Spot, string>} */
  const words = new Map();
  for (const fact of facts) {
    // The line has slid, so earlier words would be on the wrong tokens.
    if (["token_taken", "restarted"].includes(fact.type))
      for (const column of COLUMNS) words.delete(spotAt("token", column));
    const [word, ...spots] = trace(scene, fact);
    for (const spot of spots) words.set(spot, word);
  }
  return words;
}

/**
 * @param {Scene} scene
 * @param {Fact} fact
 * @returns {[string, ...Spot[]]}
 */
function trace(scene, { type, seat, column, facing, columns = [column] }) {
  const near = seat === seatOn(scene, "near");
  const own = columns.map((/** @type {number} */ each) => spotAt(near ? "near" : "far", each));
  const tokens = columns.map((/** @type {number} */ each) => spotAt("token", each));
  /** @type {Record<string, [string, ...Spot[]]>} */
  const words = {
    shown: ["Shown", ...own],
    swapped_or_feinted: ["Swap?", ...own],
    swapped: ["Moved", ...own],
    feinted: ["Feint", ...own],
    saloon_visited: ["Saloon", ...own],
    lured: ["Lured", ...[column, facing].map((each) => spotAt(near ? "far" : "near", each))],
    looked: ["Looked", ...tokens],
    called: ["Called", ...tokens],
    rearranged: ["Moved", ...tokens],
    restocked: ["New", ...tokens],
    token_taken: ["New", spotAt("token", 0)],
  };
  return words[type] ?? [""];
}
