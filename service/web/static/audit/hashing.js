/** Computes the record format's hashes and checks its signatures, with WebCrypto. */

import { isStrict } from "./strict-ed25519.js";

const utf8 = new TextEncoder();

/**
 * Serializes a value as RFC 8785 canonical JSON, which writes strings and numbers, and sorts keys, as JavaScript does.
 * @param {any} value
 * @returns {string}
 */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

/**
 * @param {unknown} text
 * @param {number} length In bytes.
 */
export function isHex(text, length) {
  return typeof text === "string" && text.length === length * 2 && /^[0-9a-f]*$/.test(text);
}

/** @param {string} hex */
export async function sha256(hex) {
  return hexOf(await crypto.subtle.digest("SHA-256", bytesOf(hex)));
}

/**
 * Computes the hash that each entry should have, from the entries' contents alone.
 * @param {string} seed
 * @param {Record<string, unknown>[]} entries
 */
export async function chainOf(seed, entries) {
  const key = await crypto.subtle.importKey("raw", bytesOf(seed), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const hashes = [];
  let previous = new ArrayBuffer(32);
  for (const { hash: _stated, ...entry } of entries) {
    const message = [...utf8.encode("chain:"), ...new Uint8Array(previous), ...utf8.encode(canonical(entry))];
    previous = await crypto.subtle.sign("HMAC", key, new Uint8Array(message));
    hashes.push(hexOf(previous));
  }
  return hashes;
}

/** @param {import("../shell/types.js").Receipt} receipt */
export function isSigned({ key, signature, ...claim }) {
  return verifies(key, signature, message("kifu-receipt/1", claim));
}

/**
 * Checks an Ed25519 signature by libsodium's rules, as the server and `kifu verify` do.
 * @param {string} key
 * @param {string} signature
 * @param {Uint8Array<ArrayBuffer>} signed
 */
export async function verifies(key, signature, signed) {
  if (!isHex(key, 32) || !isHex(signature, 64) || !isStrict(bytesOf(key), bytesOf(signature))) return false;
  try {
    const signer = await crypto.subtle.importKey("raw", bytesOf(key), "Ed25519", false, ["verify"]);
    return await crypto.subtle.verify("Ed25519", signer, bytesOf(signature), signed);
  } catch (error) {
    // Some browsers refuse to import a key that is no point on the curve.
    if (error instanceof DOMException && error.name === "DataError") return false;
    throw error;
  }
}

/**
 * Whether an error means that this browser has no Ed25519.
 * @param {unknown} error
 */
export function isUnsupported(error) {
  return error instanceof DOMException && error.name === "NotSupportedError";
}

/**
 * The bytes that a player signs.
 * @param {string} table
 * @param {number} seat
 * @param {string} seen The hash of the entry that the player acted on.
 * @param {unknown} does
 */
export function playerMessage(table, seat, seen, does) {
  return message("kifu-player/1", { table, seat, seen, does });
}

/**
 * @param {string} kind
 * @param {unknown} claim
 */
export function message(kind, claim) {
  return utf8.encode(`${kind}:${canonical(claim)}`);
}

/** @param {string} hex */
function bytesOf(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** @param {ArrayBuffer | Uint8Array} bytes */
export function hexOf(bytes) {
  return [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Returns 16 random bytes in hex, for a player's seed or an idempotency key. */
export function randomHex() {
  return hexOf(crypto.getRandomValues(new Uint8Array(16)));
}
