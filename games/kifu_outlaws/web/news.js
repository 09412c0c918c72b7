/** Says in words what has just happened, and how the game ended, because on a phone the feed is off screen. */

/** @import { Entry, Fact, View } from "../../shell/types.js" */
/** @import { Scene } from "./state.js" */

import { h } from "../../shell/dom.js";
import { seatMark } from "../../shell/marks.js";
import { spelled } from "../../shell/words.js";
import { latest } from "./sightings.js";

const TIP = "Tip: a Sheriff next to the Governor guards him, and a Reverend on the Hitman's right stops his arrest.";
/** Facts that the drawing already shows, so the list of latest moves leaves them out. */
const DRAWN_ON_TABLE = ["shown", "turn_began", "one_action_left"];
const MOVES_IN_A_ROUND = 4;
/** @type {Record<string, string>} */
const LOOT = { hitman: "bullet", sheriff: "handcuff" };

export const recapAfter = "revealed";

/**
 * @param {View} _
 * @param {Entry[]} feed
 */
export function recap(_, feed) {
  const entry = feed[feed.length - 1];
  const title = entry.facts.some(({ type }) => type === "game_won") ? "How it was won" : "Why it is a draw";
  return { title, working: h("p", {}, told(entry, [recapAfter])) };
}

/**
 * Adds to the sentence of a robbery why it took nothing, if it did not.
 * @param {string} text
 * @param {Fact} [fact]
 * @param {Entry} [entry]
 */
export function reword(text, fact, entry) {
  const why = entry && fact?.type === "robbery_tried" && emptyRobbery(entry.facts);
  return why ? `${text} ${why}` : text;
}

/**
 * Lists the latest moves, or gives a tip while arranging.
 * A robbery that took nothing is listed for a whole round, since the pieces do not show that.
 * @param {Scene} scene
 */
export function news({ feed, view }) {
  if (view.state.phase === "over") return null;
  if (view.state.phase === "arranging") return h("p", { class: "news" }, TIP);
  const recent = latest(feed);
  const moves = latest(feed, MOVES_IN_A_ROUND).filter((move) => recent.includes(move) || emptyRobbery(move.facts));
  const lines = moves.map((move) => h("li", {}, seatMark(move.seat ?? 0), h("span", {}, told(move, DRAWN_ON_TABLE))));
  return lines.length > 0 && h("ol", { class: "news", "aria-label": "The latest moves" }, lines);
}

/**
 * @param {Entry} move
 * @param {string[]} omitted The types of the facts to leave out.
 */
function told(move, omitted) {
  const facts = move.facts.filter(({ type }) => !omitted.includes(type));
  return facts.map((fact) => reword(fact.text, fact, move)).join(" ");
}

/**
 * Returns why a move's robbery took nothing, or null. No fact says so, but it follows from the public ones.
 * @param {Fact[]} facts
 */
function emptyRobbery(facts) {
  const tried = facts.find(({ type }) => type === "robbery_tried");
  const victim = facts.find(({ type, seat }) => type === "shown" && seat !== tried?.seat);
  if (!tried || !victim || facts.some(({ type }) => type === "token_stolen")) return null;
  const why = victim.character === tried.suspect ? `had no ${LOOT[tried.suspect]}` : "was there instead";
  return `He got nothing: the ${spelled(victim.character)} ${why}.`;
}
