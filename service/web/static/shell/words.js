/** Formats lists, counts, ordinals and field names in English. */

const lists = new Intl.ListFormat("en-GB");
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {string[]} words */
export function listed(words) {
  return lists.format(words);
}

/**
 * @param {number} number
 * @param {string} noun
 * @param {string} [plural]
 */
export function counted(number, noun, plural = `${noun}s`) {
  return `${number} ${number === 1 ? noun : plural}`;
}

/** @param {number} rank */
export function ordinal(rank) {
  return `${rank}${ENDINGS[ordinals.select(rank)]}`;
}

/**
 * `start_score` as "Start score".
 * @param {string} name
 */
export function spelled(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/**
 * `[2, 3, 4]` as "2–4 players".
 * @param {number[]} counts
 */
export function seatRange(counts) {
  return counts.length > 1 ? `${counts[0]}–${counts.at(-1)} players` : counted(counts[0], "player");
}

/**
 * A player's name as it was meant: "@Bo" is Bo. Only one "@" is dropped, so a name that begins with one can be typed.
 * @param {string} typed
 */
export function bareName(typed) {
  return typed.trim().replace(/^[@＠]\s*(?=\S)/, "");
}
