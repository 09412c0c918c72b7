/** Stores evidence in IndexedDB: the server's receipts, and the commitment and seed from taking a seat. */

/** @import { Receipt } from "./types.js" */

import { notify } from "./notices.js";

/** @typedef {{after: number, player: string, commitment: string, seed: string}} Seating */

// About 25 MB, or some 300 games. The oldest are deleted first.
const MOST_SAVED = 50_000;
const STORE = "evidence";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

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
 * @returns {Promise<{receipts: Receipt[], seatings: Seating[]}>}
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
  };
}

/** @param {{id: string, table: string, receipt?: Receipt, seating?: Seating}} item */
async function save(item) {
  try {
    const evidence = await store("readwrite");
    if (await promised(evidence.index("id").count(item.id))) return;
    const place = Number(await promised(evidence.add(item)));
    evidence.delete(IDBKeyRange.upperBound(place - MOST_SAVED));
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
  database ??= openDatabase();
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

function openDatabase() {
  const request = indexedDB.open("kifu");
  request.onupgradeneeded = () => {
    const evidence = request.result.createObjectStore(STORE, { autoIncrement: true });
    for (const field of ["id", "table"]) evidence.createIndex(field, field);
  };
  return promised(request);
}

/**
 * @template Found
 * @param {IDBRequest<Found>} request
 * @returns {Promise<Found>}
 */
function promised(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
