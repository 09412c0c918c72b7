/**
 * The checks of a record that run in the browser, following `docs/record-format.md`. The record is untrusted input, and
 * may have any shape.
 */

/** @import { Seating } from "../shell/receipts.js" */
/** @import { Receipt, View } from "../shell/types.js" */

import { counted } from "../shell/words.js";
import { canonical, chainOf, isHex, isSigned, sha256 } from "./hashing.js";

/**
 * @typedef {object} Check
 * @property {string} name
 * @property {boolean} ok
 * @property {boolean} completed False when the check could not run, or had nothing to check.
 * @property {number | null} n The first entry at fault.
 * @property {string} detail
 * @property {string | null} [stored]
 * @property {string | null} [expected]
 */

/**
 * @typedef {{server_seed: string, entries: Record<string, any>[], seal: Receipt}} GameRecord
 * @typedef {{receipts: Receipt[], seatings: Seating[]}} SavedEvidence
 * @typedef {{view: View, record: GameRecord, hashes: string[]} & SavedEvidence} Evidence
 */

/** @type {Record<string, (evidence: Evidence) => Promise<Omit<Check, "name">>>} */
const CHECKS = { commitment, seed, chain, seal, receipts };

const INSECURE = "This page is not on HTTPS or localhost, and browsers offer their cryptography only there.";

/**
 * @param {View} view The table as this page shows it.
 * @param {any} record
 * @param {SavedEvidence} saved
 * @returns {Promise<Check[]>}
 */
export async function checkInBrowser(view, record, saved) {
  const names = Object.keys(CHECKS);
  if (!isSecureContext) return names.map((name) => ({ name, ...unchecked(INSECURE) }));
  if (!isRecord(record)) return names.map((name) => ({ name, ...fault(null, "What the server sent is no record.") }));
  const evidence = { view, record, hashes: await chainOf(record.server_seed, record.entries), ...saved };
  return Promise.all(names.map(async (name) => ({ name, ...(await CHECKS[name](evidence).catch(unsupported)) })));
}

/** @param {Evidence} evidence */
async function commitment({ view, record, seatings }) {
  const revealed = await sha256(record.server_seed);
  const promised = [record.entries[0].commitment, view.commitment, ...seatings.map((seating) => seating.commitment)];
  if (promised.some((commitment) => commitment !== revealed)) {
    return fault(1, "The revealed seed is not the one that the server committed to.");
  }
  const when = seatings.length ? "before you sat down" : "in the table's first entry";
  return passed(`The revealed seed is the one that the server committed to ${when}.`);
}

/** @param {Evidence} evidence */
async function seed({ record, seatings }) {
  for (const { after, player, seed } of seatings) {
    const joined = record.entries.slice(after).find((entry) => entry.type === "joined" && entry.player === player);
    if (joined?.seed !== seed)
      return fault(joined?.n ?? null, "The record does not hold the seed that this browser sent.");
  }
  if (!seatings.length) return unchecked("This browser did not take a seat here, so it added no seed.");
  return passed("The record holds the random seed that this browser added.");
}

/** @param {Evidence} evidence */
async function chain({ view, record: { entries }, hashes }) {
  if (entries[0].type !== "opened" || entries[0].table !== view.id) return fault(1, "This is not this table's record.");
  for (const [place, entry] of entries.entries()) {
    const n = place + 1;
    if (entry.n !== n) return fault(n, "An entry is missing here, or out of place.");
    if (entry.hash !== hashes[place]) return fault(n, "This entry was changed after it was hashed.");
    if (place && entry.at < entries[place - 1].at)
      return fault(n, "This entry is dated before the one that it follows.");
    const ends = entry.type === "finished" || entry.type === "cancelled";
    if (ends !== (n === entries.length)) return fault(n, "The record does not stop where the table ended.");
  }
  if (canonical(entries.at(-1)?.result ?? null) !== canonical(view.result)) {
    return fault(entries.length, "The record ends in another result than the one that the table shows.");
  }
  return passed(`Each of the ${entries.length} entries follows from the one before, down to the result shown.`);
}

/** @param {Evidence} evidence */
async function seal(evidence) {
  const { seal, entries } = evidence.record;
  const error = seal.n === entries.length ? await receiptError(seal, evidence) : "is not for the last entry";
  return error ? fault(entries.length, `The seal ${error}.`) : passed("The server signed this whole record.");
}

/** @param {Evidence} evidence */
async function receipts(evidence) {
  const last = evidence.receipts.at(-1);
  if (!last) return unchecked("This browser holds no receipt of this table.");
  for (const receipt of evidence.receipts) {
    const error = await receiptError(receipt, evidence);
    if (error) return fault(receipt.n, `A receipt that this browser kept ${error}.`);
  }
  const kept = counted(evidence.receipts.length, "receipt");
  return passed(
    `The record agrees with the ${kept} kept here, so nothing up to entry ${last.n} was changed after it was signed.`,
  );
}

/**
 * @param {Receipt} receipt
 * @param {Evidence} evidence
 */
async function receiptError(receipt, { record: { entries }, hashes }) {
  const entry = entries[receipt.n - 1];
  if (!entry) return "is for an entry that the record does not have";
  if (receipt.table !== entries[0].table) return "is for another table";
  if (receipt.key !== entries[0].key || !(await isSigned(receipt))) return "is not signed with this table's key";
  const { seat, decision, action } = entry;
  if (receipt.move && canonical(receipt.move) !== canonical({ seat, decision, action })) return "is for another move";
  // Compare with the hash computed here, because the one stated in the record could be forged.
  return receipt.hash === hashes[receipt.n - 1]
    ? null
    : "is for another history: this entry or an earlier one was changed";
}

/**
 * @param {any} record
 * @returns {record is GameRecord}
 */
function isRecord(record) {
  const entries = record?.entries;
  const readable =
    Array.isArray(entries) && entries.length > 0 && [...entries, record.seal].every((part) => part instanceof Object);
  return readable && ["kifu-record/1", "kifu-record/2"].includes(record.format) && isHex(record.server_seed, 32);
}

/** @param {unknown} error */
function unsupported(error) {
  if (!(error instanceof DOMException && error.name === "NotSupportedError")) throw error;
  return unchecked("This browser is too old to check Ed25519 signatures.");
}

/** @param {string} detail */
function passed(detail) {
  return { ok: true, completed: true, n: null, detail };
}

/**
 * @param {number | null} n
 * @param {string} detail
 */
function fault(n, detail) {
  return { ok: false, completed: true, n, detail };
}

/** @param {string} detail */
function unchecked(detail) {
  return { ok: false, completed: false, n: null, detail };
}
