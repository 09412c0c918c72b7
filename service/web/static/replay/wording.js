/** Words for entries, which the replay's parts share. */

/** @import { Entry } from "../shell/types.js" */

import { localTime } from "../shell/time.js";
import { flagOf } from "../table/feed.js";

const UTC_TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/g;

/**
 * Gives the times in one of the server's sentences in the reader's own zone.
 * @param {string} text
 */
export function withLocalTimes(text) {
  return text.replace(UTC_TIME, (at) => localTime(at));
}

/**
 * The label of an entry that the replay marks on its slider, or undefined.
 * @param {Entry} entry
 */
export function markOf(entry) {
  return entry.type === "vacation" ? "Time off" : flagOf(entry);
}
