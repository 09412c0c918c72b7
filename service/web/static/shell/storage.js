/** Values stored in `localStorage`: the signed-in player, preferences, and the last entry seen at each table. */

/** @typedef {{id: string, name: string, token: string, operator?: boolean, scope?: "play" | "account"}} Player */

/** @param {string} name */
export function readStored(name) {
  return JSON.parse(localStorage.getItem(`kifu.${name}`) ?? "null");
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function writeStored(name, value) {
  localStorage.setItem(`kifu.${name}`, JSON.stringify(value));
}

/** @returns {Player | null} */
export function me() {
  return readStored("player");
}

const MOST_TABLES_STORED = 500;

/**
 * The number of the last entry of a table that this browser displayed.
 * @param {string} table
 * @returns {number | undefined}
 */
export function lastSeen(table) {
  return readStored("seen")?.[table];
}

/**
 * @param {string} table
 * @param {number} n
 */
export function markSeen(table, n) {
  const others = Object.entries(readStored("seen") ?? {}).filter(([id]) => id !== table);
  writeStored("seen", Object.fromEntries([...others, [table, n]].slice(-MOST_TABLES_STORED)));
}
