/**
 * @typedef {Record<string, number>} Tally
 * @typedef {{hand_size: number, storage_size: number, fields: Tally, speculation: string[]}} Seat
 * @typedef {{hand: string[], storage: string[]}} Draft The cards chosen from each.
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
 * Returns the count of each crop in use, zeros included.
 * @param {State} state
 * @param {Tally} storage
 */
export function stocks({ crops }, storage) {
  return crops.map((crop) => storage[crop] ?? 0);
}

/**
 * Returns whether the locust is among the discards, going by the public facts in the feed.
 * @param {Scene} scene
 */
export function locustIsDiscarded({ feed }) {
  const last = feed.flatMap((entry) => entry.facts).findLast(({ type }) => /^(locust_struck|reshuffled)$/.test(type));
  return last?.type === "locust_struck";
}
