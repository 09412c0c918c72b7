/** Signs a player's requests. Each account has its own Ed25519 key on this device, which cannot be exported. */

/** @import { Signed, View } from "./types.js" */

import { hexOf, playerMessage } from "../audit/hashing.js";
import { committed, objectStore, promised } from "./database.js";
import { me } from "./storage.js";

/** @typedef {{key: string, privateKey: CryptoKey}} OwnKey */

// A database of its own, because adding a store to the receipts' database would wait for every open tab to close it.
const store = objectStore("kifu-keys", "keys", (database) => database.createObjectStore("keys"));

/**
 * Returns a request's `signed`. It is undefined where the browser has no Ed25519 or cannot store a key.
 * @param {View} view The view that the player acts on.
 * @param {number} seat
 * @param {Record<string, unknown>} does What the player asks for, as the record format spells it.
 * @returns {Promise<Signed | undefined>}
 */
export async function sign(view, seat, does) {
  const player = me()?.id;
  if (!player || !isSecureContext) return undefined;
  try {
    const { key, privateKey } = (await storedKey(player)) ?? (await createKey(player));
    const message = playerMessage(view.id, seat, view.receipt.hash, does);
    return { seen: view.n, key, signature: hexOf(await crypto.subtle.sign("Ed25519", privateKey, message)) };
  } catch {
    return undefined;
  }
}

/** Returns the public key with which the signed-in player signs on this device, if there is one. */
export async function ownPublicKey() {
  const player = me()?.id;
  return player ? (await storedKey(player).catch(() => undefined))?.key : undefined;
}

/**
 * @param {string} player
 * @returns {Promise<OwnKey | undefined>}
 */
async function storedKey(player) {
  return promised((await store("readonly")).get(player));
}

/**
 * @param {string} player
 * @returns {Promise<OwnKey>}
 */
async function createKey(player) {
  const pair = /** @type {CryptoKeyPair} */ (await crypto.subtle.generateKey("Ed25519", false, ["sign", "verify"]));
  const created = { key: hexOf(await crypto.subtle.exportKey("raw", pair.publicKey)), privateKey: pair.privateKey };
  // One transaction reads and writes, so two tabs that each made a key both use the one that was stored first.
  const keys = await store("readwrite");
  const earlier = await promised(keys.get(player));
  if (earlier) return earlier;
  keys.add(created, player);
  await committed(keys);
  return created;
}
