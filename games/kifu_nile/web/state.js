/**
 * @typedef {Record<string, number>} Tally
 * @typedef {{hand_size: number, storage_size: number, fields: Tally, speculation: string[]}} Seat
 * @typedef {{places: number[], storage: string[]}} Draft The chosen cards: places in the hand, and crops from storage.
 * @typedef {import("../../shell/types.js").Scene<State, Draft>} Scene
 */

/**
 * @typedef {object} State
 * @property {number} turn
 * @property {string[]} crops
 * @property {string[]} flood
 * @property {number} deck_size
 * @property {number} discard_size
 * @property {number} reshuffles_left
 * @property {string[] | null} hand
 * @property {Tally | null} storage
 * @property {Seat[]} seats
 * @property {{hands: string[][], storages: Tally[], deck: string[]} | null} secrets
 */

/**
 * The count of each crop in use, zeros included.
 * @param {State} state
 * @param {Tally} storage
 */
export function stocks({ crops }, storage) {
  return crops.map((crop) => storage[crop] ?? 0);
}

/**
 * Everyone sees the locust come and go, so the feed tells whether it is among the discards.
 * @param {Scene} scene
 */
export function locustIsOut({ feed }) {
  const last = feed.flatMap((entry) => entry.facts).findLast(({ type }) => /^(locust_struck|reshuffled)$/.test(type));
  return last?.type === "locust_struck";
}
