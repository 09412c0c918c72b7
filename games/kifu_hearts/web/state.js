/**
 * @typedef {{seat: number, card: string}} Play
 * @typedef {{winner: number, plays: Play[]}} Trick
 * @typedef {import("../../shell/types.js").Scene<State, {cards: string[]}>} Scene
 */

/**
 * @typedef {object} State
 * @property {number} hand_number
 * @property {"passing" | "playing" | "over"} phase
 * @property {"left" | "across" | "right" | "none"} direction
 * @property {string[] | null} hand
 * @property {string[] | null} passed
 * @property {string[] | null} received
 * @property {Play[]} trick
 * @property {Trick[]} tricks
 * @property {boolean} hearts_broken
 * @property {{hand_size: number, taken: number, score: number}[]} seats
 * @property {number[][]} history
 * @property {{hands: string[][]} | null} secrets
 */

const SIDES = ["south", "west", "north", "east"];

/**
 * The side of the table on which a seat is drawn. The viewer is south, and play goes clockwise.
 * @param {Scene} scene
 * @param {number} seat
 */
export function sideOf({ view }, seat) {
  return SIDES[(seat - (view.you ?? 0) + 4) % 4];
}

/**
 * The latest finished trick.
 * It is read from the feed, because the state drops a hand's last trick when the next hand is dealt.
 * @param {Scene} scene
 * @returns {(Trick & {points: number, n: number}) | null}
 */
export function lastTrick({ feed }) {
  const facts = feed.slice(-12).flatMap((entry) => entry.facts.map((fact) => ({ fact, n: entry.n })));
  const end = facts.findLastIndex(({ fact }) => fact.type === "trick_taken");
  const played = facts.slice(0, Math.max(end, 0)).filter(({ fact }) => fact.type === "card_played");
  if (played.length < 4) return null;
  const plays = played.slice(-4).map(({ fact }) => ({ seat: fact.seat, card: fact.card }));
  return { winner: facts[end].fact.seat, points: facts[end].fact.points, n: facts[end].n, plays };
}
