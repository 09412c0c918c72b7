/**
 * @typedef {{character: string | null, camera: boolean, jailed: boolean}} Card
 * @typedef {{street: Card[], saloon: Card[], ballots: number, bullets: number, handcuffs: number, cameras: number}} Gang
 * @typedef {{spot: Spot, subjects: string[]}} About The piece last touched, and the characters or token it may be.
 * @typedef {{picked: Spot[], layout: Card[], about: About}} Draft
 * @typedef {import("../../shell/types.js").Scene<State, Draft>} Scene
 */

/**
 * A selectable place, such as `near:3`. The near street and saloon are the viewer's, or seat 0's for a spectator.
 * @typedef {"near" | "far" | "near-saloon" | "far-saloon" | "token" | "stock"} Row
 * @typedef {`${Row}:${number}`} Spot
 */

/**
 * @typedef {object} State
 * @property {"arranging" | "acting" | "defending" | "over"} phase
 * @property {number | null} turn
 * @property {number | null} turn_number
 * @property {number | null} actions_left
 * @property {(string | null)[]} tokens
 * @property {number} stock_size
 * @property {Gang[]} seats
 * @property {{stock: string[]} | null} secrets
 */

export const COLUMNS = [0, 1, 2, 3, 4, 5, 6, 7];

/**
 * @param {Row} row
 * @param {number} place
 * @returns {Spot}
 */
export function spotAt(row, place) {
  return `${row}:${place}`;
}

/** @param {Spot} spot */
export function parseSpot(spot) {
  const [row, place] = spot.split(":");
  return { row: /** @type {Row} */ (row), place: Number(place) };
}

/**
 * @param {Scene} scene
 * @param {"near" | "far"} side
 */
export function seatOn({ view }, side) {
  const near = view.you ?? 0;
  return side === "near" ? near : 1 - near;
}

/**
 * Returns one side's characters and holdings. The viewer's own layout includes changes not yet sent.
 * @param {Scene} scene
 * @param {"near" | "far"} side
 * @returns {Gang}
 */
export function gangOn(scene, side) {
  const gang = scene.view.state.seats[seatOn(scene, side)];
  const layout = side === "near" && scene.draft.layout;
  return layout ? { ...gang, street: layout.slice(0, COLUMNS.length), saloon: layout.slice(COLUMNS.length) } : gang;
}

/**
 * @param {Scene} scene
 * @param {Spot} spot
 * @returns {Card | undefined}
 */
export function cardAt(scene, spot) {
  const { row, place } = parseSpot(spot);
  if (row === "token" || row === "stock") return undefined;
  const gang = gangOn(scene, row.startsWith("near") ? "near" : "far");
  return (row.endsWith("saloon") ? gang.saloon : gang.street)[place];
}

/**
 * @param {Card[]} cards
 * @param {string} character
 */
export function placeOf(cards, character) {
  return cards.findIndex((card) => card.character === character);
}
