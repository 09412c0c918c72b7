/** Computes the record format's hashes and checks its signatures, with WebCrypto. */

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
export async function isSigned({ key, signature, ...claim }) {
  if (!isHex(key, 32) || !isHex(signature, 64)) return false;
  const signer = await crypto.subtle.importKey("raw", bytesOf(key), "Ed25519", false, ["verify"]);
  return crypto.subtle.verify("Ed25519", signer, bytesOf(signature), utf8.encode(`kifu-receipt/1:${canonical(claim)}`));
}

/** @param {string} hex */
function bytesOf(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** @param {ArrayBuffer | Uint8Array} bytes */
export function hexOf(bytes) {
  return [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
