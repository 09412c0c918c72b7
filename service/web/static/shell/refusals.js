/** Rewords the API's refusals, which are written for programmers, as plain sentences for players. */

import { roughDuration, withLocalTimes } from "./time.js";
import { counted, spelled } from "./words.js";

/** @typedef {{status: number, code: string, detail: string, errors?: Record<string, string[]>}} Problem */

/**
 * @typedef {object} Reason One thing that is wrong with a request.
 * @property {string | null} path The field at fault, as the API names it, such as `seats.1`.
 * @property {string} sentence For display beside that field.
 */

/** @type {[RegExp, string | ((...groups: string[]) => string)][]} Each replaces a whole message. The first match wins. */
const SENTENCES = [
  [/^Missing data for required field|^Field may not be null/, "Fill this in."],
  [/^Length must be between ([01]) and (\d+)/, (_, most) => `Write something, in ${most} characters at most.`],
  [/^Length must be between (\d+) and (\d+)/, (least, most) => `Use ${least} to ${most} characters.`],
  [/^Length must be (\d+)/, (length) => `This needs exactly ${length}.`],
  [/^Shorter than minimum length (\d+)/, (least) => `Use at least ${counted(Number(least), "character")}.`],
  [/^Longer than maximum length (\d+)/, (most) => `Use ${counted(Number(most), "character")} at most.`],
  [
    /^Must be greater than or equal to (\S+) and less than or equal to (\S+)\.$/,
    (a, b) => `Use a number from ${a} to ${b}.`,
  ],
  [/^Must be greater than or equal to (\S+)\.$/, (least) => `Use ${least} or more.`],
  [/^Must be less than or equal to (\S+)\.$/, (most) => `Use ${most} or less.`],
  [/^Not a valid integer/, "Use a whole number."],
  [/^Not a valid number/, "Use a number."],
  [/^Not a valid e-?mail/, "That does not look like an e-mail address."],
  [/^Not a valid URL/, "That does not look like a web address."],
  [/^Not a valid (?:\w+ )?date|^Must be a time|^Must say its time zone/, "That does not look like a date."],
  [/^Not a valid|^Invalid (?:input|value)|^Unknown field|^String does not match/, "That cannot be used here."],
  [/^Must be one of:/, "That is not one of the choices."],
  [/U\+[0-9A-F]{4}/, "This has an invisible character in it. Type it again, without pasting."],
  [
    /^Must be 1 to (\d+) characters, in any script/,
    (most) => `A name has 1 to ${most} characters, all of them visible.`,
  ],
  [/^No player has that name\./, "Nobody here has that name. Check the spelling."],
  [/^No player has that name and that password/, "That name and that password do not match."],
  [/^A player holds one seat at a table/, "That player already has a seat at this table."],
  [/^(.+ has no \w+ bot\.)/, (sentence) => sentence],
  [/send the present one as `current_password`/, "That is not your current password."],
  [/^Send a token|^The header must read/, "Sign in first."],
  [/^This token's scope is `play`/, "This browser can only play. Sign in with your password to do that."],
  [/Idempotency-Key/, "That was already sent. Reload the page before you send another."],
  [/^Decision \d+ was not put to you|`signed\.seen`|the view that you (?:acted|planned) on/, "The game has moved on."],
  [/^Decision \d+ is closed\. (.+), in entry \d+/, (how) => `That came too late for this turn. ${how}.`],
  [/^Seat \d+ is not open\. Seat \d+ is/, "That seat has been taken, but another is open."],
  [/^Seat \d+ is yours/, "You already have a seat at this table."],
  [/^There is nothing at this address|^This address does not take/, "The server cannot do that. Reload the page."],
  [
    /^This table's stored entries were changed or lost/,
    "This table's history was changed or lost. You can dispute it.",
  ],
  [/^The database cannot be reached/, "The server cannot store anything just now. Try again soon."],
  [/^The limit on (.+) is (.+)\. Try again in (\d+) seconds/, limitSentence],
];

/**
 * @param {Problem} problem
 * @returns {Reason[]}
 */
export function reasonsOf({ code, detail, errors = {} }) {
  const fields = Object.entries(errors);
  if (fields.length) return fields.map(([path, messages]) => ({ path, sentence: messages.map(plainly).join(" ") }));
  const path = code === "name_taken" ? "name" : (/`(\w+)`/.exec(detail)?.[1] ?? null);
  return [{ path, sentence: plainly(detail) }];
}

/**
 * Rewords one of the server's sentences, and gives its times in the reader's own zone.
 * @param {string} message
 */
export function plainly(message) {
  for (const [pattern, sentence] of SENTENCES) {
    const found = pattern.exec(message);
    if (found) return typeof sentence === "string" ? sentence : sentence(...found.slice(1));
  }
  return withLocalTimes(message)
    .replace(/`([^`]*)`/g, (_, name) => name.replaceAll("_", " "))
    .replace(/^(Must|Goes|Needs)\b/, (verb) => `This ${verb.toLowerCase()}`);
}

/**
 * All of a refusal in one text, for display away from any field. A field is named in words if there are several.
 * @param {Reason[]} reasons
 */
export function inOneText(reasons) {
  if (reasons.length === 1) return reasons[0].sentence;
  const nameOf = (/** @type {string | null} */ path) => path?.split(".").findLast((part) => /\D/.test(part));
  const labelled = reasons.map(({ path, sentence }) => `${spelled(nameOf(path) ?? "also")}: ${sentence}`);
  return [...new Set(labelled)].join(" ");
}

/**
 * @param {string} what
 * @param {string} allowed
 * @param {string} seconds
 */
function limitSentence(what, allowed, seconds) {
  return `The limit on ${what} is ${allowed}. Try again in ${roughDuration(Number(seconds))}.`;
}
