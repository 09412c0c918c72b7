/** Remembers the server's public keys, so that a change is noticed. */

import { getAll } from "./api.js";
import { notify } from "./notices.js";
import { readStored, writeStored } from "./storage.js";

/**
 * @typedef {{key: string, since: string}} KnownKey `since` is when this browser first saw it.
 * @typedef {{listed: string[], known: KnownKey[], dropped: string[]}} ServerKeys `dropped` are known but not listed.
 */

export const KEY_DROPPED =
  "The server no longer lists a signing key that this browser remembers. An honest server keeps its old keys, so it was set up afresh, or someone else is answering in its place.";
const KEY_REPLACED = "The server has a new signing key. It still lists its old one, as an honest replacement does.";

/**
 * Fetches the server's keys, and announces any change. A new key is remembered only while no old one is missing.
 * @param {AbortSignal} [signal]
 * @returns {Promise<ServerKeys>}
 */
export async function serverKeys(signal) {
  const listed = (await getAll("/keys", {}, signal)).map(({ key }) => key);
  const known = knownKeys();
  const dropped = known.map(({ key }) => key).filter((key) => !listed.includes(key));
  const added = listed.filter((key) => !known.some((old) => old.key === key));
  if (dropped.length) notify(KEY_DROPPED);
  else if (added.length) {
    if (known.length) notify(KEY_REPLACED);
    const since = new Date().toISOString();
    writeStored("server-keys", [...known, ...added.map((key) => ({ key, since }))]);
  }
  return { listed, known: knownKeys(), dropped };
}

/** @returns {KnownKey[]} */
export function knownKeys() {
  return readStored("server-keys") ?? [];
}

export function forgetServerKeys() {
  writeStored("server-keys", null);
}
