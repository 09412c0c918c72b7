/** Checks the players' signatures and plans in a record, and the server's signatures on its rulings. */

/** @import { Evidence, RecordEntry } from "./checks.js" */

import { counted } from "../shell/words.js";
import { canonical, hexOf, message, playerMessage, verifies } from "./hashing.js";
import { fault, passed, unchecked } from "./outcomes.js";
import { planError } from "./plans.js";

/** @param {Evidence} evidence */
export async function signatures(evidence) {
  const { entries } = evidence.record;
  const [good, joins] = [new Set(), new Set()];
  for (const [place, entry] of entries.entries()) {
    const error = planError(entry, entries.slice(0, place));
    if (error) return fault(entry.n, error);
    if (!("signed" in entry || "signed" in (entry.plan ?? {}))) continue;
    if (!(await isWellSigned(entry, evidence)))
      return fault(entry.n, "The player's signature is not for this entry, or they saw another history before it.");
    const { signature } = signatureOf(entry);
    good.add(signature);
    if (entry.type !== "joined") continue;
    if (joins.has(signature)) return fault(entry.n, "This signature has already served an earlier join.");
    joins.add(signature);
  }
  if (!good.size) return unchecked("No player signed anything.");
  const planned = entries.filter(({ by }) => by === "plan").length;
  const ofPlans = planned ? ` Plans made ${counted(planned, "move")}, each in its turn.` : "";
  return passed(`The record has ${counted(good.size, "signature")} by players, and none is false.${ofPlans}`);
}

/**
 * Returns the signature that covers an entry, which for a plan's move is that of the plan.
 * @param {RecordEntry} entry
 */
export function signatureOf({ plan, signed }) {
  return plan ? plan.signed : signed;
}

/**
 * Returns a seat's last join, and all that its player did after it. That is nothing if a bot was then given the seat.
 * @param {RecordEntry[]} entries
 * @param {number} seat
 */
export function doneBy(entries, seat) {
  const ofSeat = entries.filter((entry) => seatOf(entry) === seat);
  const taken = ofSeat.findLastIndex(
    ({ type, to }) => type === "joined" || (type === "assigned" && to?.kind === "bot"),
  );
  return ofSeat.slice(Math.max(taken, 0)).filter(signedPartOf);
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
  const { seen, key, signature, ...extra } = signatureOf(entry) ?? {};
  const [does, seat] = [signedPartOf(entry), seatOf(entry)];
  const readable = does && Number.isInteger(seat) && Number.isInteger(seen) && !Object.keys(extra).length;
  if (!readable || !mayHaveSeen(entry, seen)) return false;
  return verifies(key, signature, playerMessage(record.entries[0].table, seat, hashes[seen - 1], does));
}

/**
 * Whether a signature may name entry `seen`. A plan's names the one that its steps follow, and is the move's only one.
 * @param {RecordEntry} entry
 * @param {number} seen
 */
function mayHaveSeen(entry, seen) {
  if (entry.plan) return seen === entry.plan.seen && !("signed" in entry);
  return (entry.type === "moved" ? Math.max(1, entry.decision) : 1) <= seen && seen < entry.n;
}

/**
 * What a player signs for an entry, or null if no player made it.
 * @param {RecordEntry} entry
 */
function signedPartOf({ type, by, player, seed, decision, action, plan }) {
  if (type === "joined") return { type: "join", player, seed };
  if (type === "moved" && by === "player") return { type: "move", decision, action };
  if (type === "moved" && by === "plan") return { type: "plan", steps: plan?.steps, forced: plan?.forced };
  return type === "resigned" ? { type: "resign" } : null;
}

/** @param {RecordEntry} entry */
function seatOf({ type, seat, seats }) {
  return type === "resigned" ? seats?.length === 1 && seats[0] : seat;
}
