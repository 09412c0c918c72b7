/**
 * @typedef {{experts: number, occasionals: number}} Crew
 * @typedef {keyof Crew} Kind
 * @typedef {{name: string, played: string[], gangsters: Crew[], possible_rewards: string[]}} City
 * @typedef {Crew & {money: number, away: number[], killed: number, banished: boolean, backs: string[]}} Seat
 * @typedef {{city: string, reward: string | number, winner: number | null}} Outcome
 * @typedef {import("../../shell/types.js").Scene<State, Draft>} Scene
 */

/**
 * @typedef {object} Draft
 * @property {string} city
 * @property {Record<Kind, number[]>} picked Indexes into the reserve.
 * @property {string} card The card of a plan.
 * @property {boolean} holdInstead Whether a plan sends nobody if its send has become illegal.
 */

/**
 * @typedef {object} State
 * @property {number} round
 * @property {number} lap
 * @property {number[]} order
 * @property {"sending" | "playing" | "over"} phase
 * @property {City[]} cities
 * @property {number} chicago_amount
 * @property {string[]} police
 * @property {boolean} last_round
 * @property {string[] | null} hand
 * @property {Seat[]} seats
 * @property {Outcome[][]} history
 * @property {{hands: string[][], rewards: string[], police_pile: string[]} | null} secrets
 */

export const CHICAGO = "chicago";

/** @type {Kind[]} */
export const KINDS = ["experts", "occasionals"];

/** @param {Crew} crew */
export function sizeOf(crew) {
  return crew.experts + crew.occasionals;
}

/** @param {number} length */
export function upTo(length) {
  return Array.from({ length }, (_, index) => index);
}

/**
 * The facts that confined a seat's experts who are still away.
 * They are read from the feed, because the state does not say whether an expert is in hospital or in prison.
 * @param {Scene} scene
 * @param {number} seat
 */
export function confinements({ feed, view }, seat) {
  return feed
    .flatMap((entry) => entry.facts)
    .filter((fact) => fact.type === "expert_confined" && fact.seat === seat && fact.back_for > view.state.round);
}
