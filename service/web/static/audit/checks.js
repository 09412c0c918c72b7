/**
 * The checks of a record that run in the browser, following `docs/record-format.md`. The record is untrusted input, and
 * may have any shape.
 */

/** @import { SavedEvidence } from "../shell/receipts.js" */
/** @import { ServerKeys } from "../shell/server-keys.js" */
/** @import { Receipt, View } from "../shell/types.js" */
/** @import { Check } from "./outcomes.js" */

import { get, nullIfRefused } from "../shell/api.js";
import { savedEvidence } from "../shell/receipts.js";
import { serverKeys } from "../shell/server-keys.js";
import { ownPublicKey } from "../shell/signing.js";
import { counted } from "../shell/words.js";
import { canonical, chainOf, isHex, isSigned, isUnsupported, sha256 } from "./hashing.js";
import { fault, passed, unchecked } from "./outcomes.js";
import { rulingsError, signatures } from "./signatures.js";

/**
 * @typedef {Record<string, any>} RecordEntry
 * @typedef {{table: string, server_seed: string, entries: RecordEntry[], seal: Receipt, rulings?: any}} GameRecord
 * @typedef {{
 *   id: string, view: View, record: GameRecord, hashes: string[], keys: ServerKeys | null, ownKey?: string
 * } & SavedEvidence} Evidence
 */

/**
 * @typedef {object} OwnAudit
 * @property {Check[]} checks
 * @property {unknown} record As it was downloaded, or null.
 * @property {ServerKeys | null} keys
 * @property {Evidence} [evidence] Present if every check could run.
 * @property {string} [obstacle] Why one could not.
 */

/** @type {Record<string, (evidence: Evidence) => Promise<Omit<Check, "name">>>} */
const CHECKS = { commitment, seed, chain, seal, key, receipts, signatures };
const FORMATS = ["kifu-record/1", "kifu-record/2"];

const INSECURE =
  "This page is not on HTTPS or localhost, and browsers offer their cryptography only there. Moves made here are not signed.";
const TOO_OLD = "This browser is too old to make or check Ed25519 signatures. Moves made here are not signed.";
const NOT_DOWNLOADED = "The record could not be downloaded, which says nothing about the game. Reload to try again.";

/**
 * Downloads a table's record and the server's keys, and checks them.
 * @param {string} id The table that the visitor asked for.
 * @param {View} view The table as this page shows it.
 * @param {AbortSignal} signal
 * @returns {Promise<OwnAudit>}
 */
export async function auditInBrowser(id, view, signal) {
  const [record, keys, saved, ownKey] = await Promise.all([
    get(`/tables/${id}/record`, {}, signal).catch(nullIfRefused),
    serverKeys(signal).catch(nullIfRefused),
    savedEvidence(id.toLowerCase()),
    ownPublicKey(),
  ]);
  const names = Object.keys(CHECKS);
  const every = (/** @type {Omit<Check, "name">} */ outcome) => names.map((name) => ({ name, ...outcome }));
  const blocked = (/** @type {string} */ obstacle) => ({ checks: every(unchecked(obstacle)), record, keys, obstacle });
  if (!FORMATS.includes(record?.format)) return { ...blocked(NOT_DOWNLOADED), record: null };
  if (!isSecureContext) return blocked(INSECURE);
  if (!isReadable(record)) return { checks: every(fault(null, "The record is unreadable.")), record, keys };
  const hashes = await chainOf(record.server_seed, record.entries);
  const evidence = { id: id.toLowerCase(), view, record, hashes, keys, ownKey, ...saved };
  const checks = await Promise.all(
    names.map(async (name) => ({ name, ...(await CHECKS[name](evidence).catch(unsupported)) })),
  );
  const tooOld = checks.some(({ detail }) => detail === TOO_OLD);
  return { checks, record, keys, ...(tooOld ? { obstacle: TOO_OLD } : { evidence }) };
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
async function chain({ id, view, record: { table, entries }, hashes }) {
  if (entries[0].type !== "opened" || [table, entries[0].table, view.id].some((named) => named !== id))
    return fault(1, "This is not this table's record.");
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
  if (error) return fault(entries.length, `The seal ${error}.`);
  const shown = evidence.view.receipt;
  const other = shown.n === entries.length ? await receiptError(shown, evidence) : "is for another last entry";
  if (other) return fault(entries.length, `This is not the record of the table shown, whose own receipt ${other}.`);
  const ofRulings = await rulingsError(evidence);
  if (ofRulings) return fault(entries.length, ofRulings);
  const rulings = evidence.record.rulings?.length;
  return passed(`The table's key signed this whole record${rulings ? `, and its ${counted(rulings, "ruling")}` : ""}.`);
}

/** @param {Evidence} evidence */
async function key({ record: { entries }, keys, receipts }) {
  if (!keys) return unchecked("The server's list of keys could not be downloaded.");
  const { key } = entries[0];
  if (!keys.listed.includes(key)) return fault(1, "The record is signed with a key that the server does not list.");
  const known = keys.known.find((each) => each.key === key);
  if (!known) {
    const detail = "The record is signed with a new key, and the server no longer lists its old one.";
    // A game that was played here under the new key shows that the server changed, and not this record.
    return receipts.some((receipt) => receipt.key === key && receipt.n < entries.length)
      ? unchecked(detail)
      : fault(1, detail);
  }
  const replaced = keys.known.at(-1)?.since !== keys.known[0].since && !keys.dropped.length;
  const change = " It has made a new key since this browser first came, and still lists the old one, as it should.";
  return passed(`The server lists the record's key as its own.${replaced ? change : ""}`);
}

/** @param {Evidence} evidence */
async function receipts(evidence) {
  const [wrong] = evidence.mismatches;
  if (wrong) {
    const n = Number.isInteger(wrong.receipt?.n) ? wrong.receipt.n : null;
    return fault(n, `A receipt was wrong when it arrived. ${wrong.why}`);
  }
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
  const { seat, decision, action, seed } = entry;
  if (receipt.move && canonical(receipt.move) !== canonical({ seat, decision, action })) return "is for another move";
  if (receipt.move && entry.by !== "player")
    return "is for a player's own move, which the record gives to a bot or a plan";
  if (receipt.join && canonical(receipt.join) !== canonical({ seat, seed })) return "is for another seat or seed";
  if ("at" in receipt && receipt.at !== entry.at) return "is for another time";
  // Compare with the hash computed here, because the one stated in the record could be forged.
  return receipt.hash === hashes[receipt.n - 1]
    ? null
    : "is for another history: this entry or an earlier one was changed";
}

/**
 * @param {any} record
 * @returns {record is GameRecord}
 */
function isReadable(record) {
  const entries = record?.entries;
  const readable =
    Array.isArray(entries) && entries.length > 0 && [...entries, record.seal].every((part) => part instanceof Object);
  return readable && isHex(record.server_seed, 32);
}

/** @param {unknown} error */
function unsupported(error) {
  if (!isUnsupported(error)) throw error;
  return unchecked(TOO_OLD);
}
