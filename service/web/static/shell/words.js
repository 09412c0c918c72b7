/** Small pieces of English. */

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
