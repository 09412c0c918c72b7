/** Opens IndexedDB stores, and turns their events into promises. */

/**
 * Returns a function that starts a transaction on a database's only store. The database is opened on first use.
 * @param {string} name
 * @param {string} store
 * @param {(database: IDBDatabase) => void} create
 * @returns {(mode: IDBTransactionMode) => Promise<IDBObjectStore>}
 */
export function objectStore(name, store, create) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let database;
  function open() {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => create(request.result);
    return promised(request);
  }
  return async (mode) => {
    database ??= open();
    return (await database).transaction(store, mode).objectStore(store);
  };
}

/**
 * @template Found
 * @param {IDBRequest<Found>} request
 * @returns {Promise<Found>}
 */
export function promised(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBObjectStore} store */
export function committed({ transaction }) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
