/** Stores evidence in IndexedDB: the server's receipts, the joins that this browser sent, and any wrong receipt. */

/** @import { Receipt } from "./types.js" */

import { committed, objectStore, promised } from "./database.js";
import { notify } from "./notices.js";

/**
 * @typedef {{after: number, player: string, commitment: string, seed: string}} Seating A join that was accepted.
 * @typedef {{seat: number, seed: string, signature?: string}} SentJoin A join that was sent, whatever came of it.
 * @typedef {{why: string, sent: unknown, receipt: any}} Mismatch A receipt that was wrong when it arrived.
 * @typedef {{receipts: Receipt[], seatings: Seating[], joins: SentJoin[], mismatches: Mismatch[]}} SavedEvidence
 */

// About 25 MB, or some 300 games. The oldest are deleted first.
const MOST_SAVED = 50_000;
const STORE = "evidence";

const store = objectStore("kifu", STORE, (database) => {
  const evidence = database.createObjectStore(STORE, { autoIncrement: true });
  for (const field of ["id", "table"]) evidence.createIndex(field, field);
});

/** @param {Receipt} receipt */
export function saveReceipt(receipt) {
  return save({ id: receipt.signature, table: receipt.table, receipt });
}

/**
 * @param {string} table
 * @param {Seating} seating
 */
export function saveSeating(table, seating) {
  return save({ id: seating.seed, table, seating });
}

/**
 * @param {string} table
 * @param {SentJoin} join
 */
export function saveSentJoin(table, join) {
  return save({ id: `sent ${join.seed}`, table, join });
}

/**
 * @param {string} table
 * @param {Mismatch} mismatch
 */
export function saveMismatch(table, mismatch) {
  return save({ id: `wrong ${table} ${mismatch.receipt?.signature}`, table, mismatch });
}

/**
 * @param {string} table
 * @returns {Promise<SavedEvidence>}
 */
export async function savedEvidence(table) {
  // If storage is switched off there is no evidence, and `save` has already told the user.
  const saved = await store("readonly").then(
    (evidence) => promised(evidence.index("table").getAll(table)),
    () => [],
  );
  return {
    receipts: saved.flatMap((item) => item.receipt ?? []).sort((a, b) => a.n - b.n),
    seatings: saved.flatMap((item) => item.seating ?? []),
    joins: saved.flatMap((item) => item.join ?? []),
    mismatches: saved.flatMap((item) => item.mismatch ?? []),
  };
}

/** @param {{id: string, table: string} & Record<string, unknown>} item */
async function save(item) {
  try {
    const evidence = await store("readwrite");
    if (await promised(evidence.index("id").count(item.id))) return;
    const place = Number(await promised(evidence.add(item)));
    evidence.delete(IDBKeyRange.upperBound(place - MOST_SAVED));
    await committed(evidence);
  } catch {
    notify("This browser's storage is full or switched off, so a receipt was not kept. The game is not affected.");
  }
}
