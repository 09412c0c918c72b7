/** Values stored in `localStorage`: the signed-in player, preferences, and what was last seen and done at each table. */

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
  writeForTable("seen", table, n);
}

/**
 * The number of the last chat line that was read at a table on this device, or 0.
 * @param {string} table
 * @returns {number}
 */
export function lastRead(table) {
  return readStored("chat-read")?.[table] ?? 0;
}

/**
 * @param {string} table
 * @param {number} n
 */
export function markRead(table, n) {
  if (n > lastRead(table)) writeForTable("chat-read", table, n);
}

/**
 * The number of a table's last entry when the player gave up a seat there in this browser, or 0.
 * @param {string} table
 * @returns {number}
 */
export function lastLeft(table) {
  return readStored("left")?.[`${me()?.id} ${table}`] ?? 0;
}

/**
 * @param {string} table
 * @param {number} n
 */
export function markLeft(table, n) {
  writeForTable("left", `${me()?.id} ${table}`, n);
}

/**
 * Stores a number for a table, and forgets the tables that were written longest ago.
 * @param {string} name
 * @param {string} table
 * @param {number} n
 */
function writeForTable(name, table, n) {
  const others = Object.entries(readStored(name) ?? {}).filter(([id]) => id !== table);
  writeStored(name, Object.fromEntries([...others, [table, n]].slice(-MOST_TABLES_STORED)));
}
