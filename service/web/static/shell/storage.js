/** The little that this browser remembers between visits, receipts apart. */

/** @typedef {{id: string, name: string, token: string, operator?: boolean, scope?: "play" | "account"}} Player */

/** @param {string} name */
export function recall(name) {
  return JSON.parse(localStorage.getItem(`kifu.${name}`) ?? "null");
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  localStorage.setItem(`kifu.${name}`, JSON.stringify(value));
}

/** @returns {Player | null} */
export function me() {
  return recall("player");
}

const TABLES_REMEMBERED = 500;

/**
 * The last entry of a table that was shown here.
 * @param {string} table
 * @returns {number | undefined}
 */
export function lastSeen(table) {
  return recall("seen")?.[table];
}

/**
 * @param {string} table
 * @param {number} n
 */
export function markSeen(table, n) {
  const others = Object.entries(recall("seen") ?? {}).filter(([id]) => id !== table);
  remember("seen", Object.fromEntries([...others, [table, n]].slice(-TABLES_REMEMBERED)));
}
