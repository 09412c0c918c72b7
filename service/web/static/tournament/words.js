/** Describes a tournament's format and status in words. */

/** @import { TournamentSummary } from "./types.js" */

import { h } from "../shell/dom.js";
import { counted } from "../shell/words.js";

const FORMATS = { league: "League", swiss: "Swiss" };

const STATUSES = {
  waiting: ["Open for entries", "warn"],
  playing: ["Playing", "good"],
  finished: ["Finished", ""],
  cancelled: ["Cancelled", ""],
};

/**
 * @param {TournamentSummary} tournament
 * @param {string} gameTitle
 */
export function outline({ format, seats, rounds, player_count }, gameTitle) {
  return [
    gameTitle,
    FORMATS[format],
    `Tables of ${seats}`,
    rounds && counted(rounds, "round"),
    counted(player_count, "player"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {TournamentSummary} tournament */
export function statusTag({ status }) {
  const [words, tone] = STATUSES[status];
  return h("span", { class: ["tag", tone] }, words);
}
