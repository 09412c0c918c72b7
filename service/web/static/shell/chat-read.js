/** Remembers the last chat line that was read at each table on this device, so that pages can mark unread chat. */

import { readStored, writeStored } from "./storage.js";

const MOST_TABLES_STORED = 500;

/**
 * The `n` of the last chat line that was read at a table, or 0.
 * @param {string} tableId
 * @returns {number}
 */
export function lastRead(tableId) {
  return readStored("chat-read")?.[tableId] ?? 0;
}

/**
 * @param {string} tableId
 * @param {number} n
 */
export function markRead(tableId, n) {
  if (n <= lastRead(tableId)) return;
  const others = Object.entries(readStored("chat-read") ?? {}).filter(([id]) => id !== tableId);
  writeStored("chat-read", Object.fromEntries([...others, [tableId, n]].slice(-MOST_TABLES_STORED)));
}
