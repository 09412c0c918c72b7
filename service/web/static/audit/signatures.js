/** Checks the players' signatures in a record, and the server's signatures on its rulings. */

/** @import { Evidence, RecordEntry } from "./checks.js" */

import { counted } from "../shell/words.js";
import { canonical, hexOf, message, playerMessage, verifies } from "./hashing.js";
import { fault, passed, unchecked } from "./outcomes.js";

/** @param {Evidence} evidence */
export async function signatures(evidence) {
  const signed = evidence.record.entries.filter((entry) => "signed" in entry);
  const joins = new Set();
  for (const entry of signed) {
    if (!(await isWellSigned(entry, evidence)))
      return fault(entry.n, "The player's signature is not for this entry, or they saw another history before it.");
    if (entry.type !== "joined") continue;
    if (joins.has(entry.signed.signature)) return fault(entry.n, "This signature has already served an earlier join.");
    joins.add(entry.signed.signature);
  }
  if (!signed.length) return unchecked("No player signed anything.");
  return passed(`The record has ${counted(signed.length, "signature")} by players, and none is false.`);
}

/**
 * Returns a seat's last join, and all that its player did after it.
 * @param {RecordEntry[]} entries
 * @param {number} seat
 */
export function doneBy(entries, seat) {
  const done = entries.filter((entry) => deedOf(entry) && seatOf(entry) === seat);
  return done.slice(done.findLastIndex(({ type }) => type === "joined"));
}

/**
 * Returns what is wrong with the record's rulings, or null.
 * @param {Evidence} evidence
 */
export async function rulingsError({ view: { ruling }, record: { rulings = [], entries } }) {
  if (!Array.isArray(rulings)) return "The record's rulings are unreadable.";
  const { table, key } = entries[0];
  let previous = "0".repeat(64);
  for (const [place, stored] of rulings.entries()) {
    const [n, { at, verdict, result, signature }] = [place + 1, stored ?? {}];
    const signed = message("kifu-ruling/1", { table, previous, n, at, verdict, result });
    previous = hexOf(await crypto.subtle.digest("SHA-256", signed));
    if (canonical(stored) !== canonical({ n, at, verdict, result, hash: previous, signature }))
      return `Ruling ${n} was changed, or does not follow the one before it.`;
    if (!(await verifies(key, signature, signed))) return `The signature of ruling ${n} is false.`;
  }
  // The record is fetched after the view, so it may have later rulings too.
  const isShown = (/** @type {RecordEntry} */ { verdict, result }) =>
    verdict === ruling?.verdict && canonical(result) === canonical(ruling?.result);
  return ruling && !rulings.some(isShown) ? "The record lacks the ruling that the table shows." : null;
}

/**
 * @param {RecordEntry} entry
 * @param {Evidence} evidence
 */
async function isWellSigned(entry, { record, hashes }) {
  const { seen, key, signature, ...extra } = entry.signed ?? {};
  const [deed, seat] = [deedOf(entry), seatOf(entry)];
  const earliest = entry.type === "moved" ? Math.max(1, entry.decision) : 1;
  const readable = deed && Number.isInteger(seat) && Number.isInteger(seen) && !Object.keys(extra).length;
  if (!readable || !(earliest <= seen && seen < entry.n)) return false;
  return verifies(key, signature, playerMessage(record.entries[0].table, seat, hashes[seen - 1], deed));
}

/**
 * What a player signs for an entry, or null if no player made it.
 * @param {RecordEntry} entry
 */
function deedOf({ type, by, player, seed, decision, action }) {
  if (type === "joined") return { type: "join", player, seed };
  if (type === "moved" && by === "player") return { type: "move", decision, action };
  return type === "resigned" ? { type: "resign" } : null;
}

/** @param {RecordEntry} entry */
function seatOf({ type, seat, seats }) {
  return type === "resigned" ? seats?.length === 1 && seats[0] : seat;
}
