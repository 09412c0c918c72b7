/** Finds another game that waits for the player's move. */

/** @import { Summary } from "../shell/types.js" */

import { getAll } from "../shell/api.js";

/**
 * The id of the table with the nearest deadline, other than this one.
 * @param {string} current
 * @param {AbortSignal} signal
 */
export async function nextGame(current, signal) {
  /** @type {Summary[]} */
  const waiting = await getAll("/me/tables", { turn: "mine" }, signal);
  return waiting.find(({ id, status }) => id !== current && status === "playing")?.id;
}
