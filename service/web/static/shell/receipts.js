/** The evidence that this browser keeps: the server's receipts, and what it saw and sent on taking a seat. */

/** @import { Receipt } from "./types.js" */

import { notify } from "./notices.js";

/** @typedef {{after: number, player: string, commitment: string, seed: string}} Seating */

// About 25 MB, or some 300 games. The oldest go first.
const MOST_KEPT = 50_000;
const STORE = "evidence";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {Receipt} receipt */
export function keepReceipt(receipt) {
  return keep({ id: receipt.signature, table: receipt.table, receipt });
}

/**
 * @param {string} table
 * @param {Seating} seating
 */
export function keepSeating(table, seating) {
  return keep({ id: seating.seed, table, seating });
}

/**
 * @param {string} table
 * @returns {Promise<{receipts: Receipt[], seatings: Seating[]}>}
 */
export async function keptFor(table) {
  // Storage that is switched off holds nothing, and `keep` has said so.
  const kept = await store("readonly").then(
    (evidence) => done(evidence.index("table").getAll(table)),
    () => [],
  );
  return {
    receipts: kept.flatMap((item) => item.receipt ?? []).sort((a, b) => a.n - b.n),
    seatings: kept.flatMap((item) => item.seating ?? []),
  };
}

/** @param {{id: string, table: string, receipt?: Receipt, seating?: Seating}} item */
async function keep(item) {
  try {
    const evidence = await store("readwrite");
    if (await done(evidence.index("id").count(item.id))) return;
    const place = Number(await done(evidence.add(item)));
    evidence.delete(IDBKeyRange.upperBound(place - MOST_KEPT));
    await new Promise((resolve, reject) => {
      evidence.transaction.oncomplete = resolve;
      evidence.transaction.onabort = reject;
    });
  } catch {
    notify("This browser's storage is full or switched off, so a receipt was not kept. The game is not affected.");
  }
}

/** @param {IDBTransactionMode} mode */
async function store(mode) {
  database ??= opened();
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

function opened() {
  const request = indexedDB.open("kifu");
  request.onupgradeneeded = () => {
    const evidence = request.result.createObjectStore(STORE, { autoIncrement: true });
    for (const field of ["id", "table"]) evidence.createIndex(field, field);
  };
  return done(request);
}

/**
 * @template Found
 * @param {IDBRequest<Found>} request
 * @returns {Promise<Found>}
 */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
