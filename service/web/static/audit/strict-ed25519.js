/** The rules that libsodium adds to Ed25519. WebCrypto leaves them to each browser, and the record format needs them. */

const FIELD_PRIME = 2n ** 255n - 19n;
const GROUP_ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;

/**
 * Whether a key and a signature are canonically encoded, and neither has a point of small order. With such a point
 * one signature can hold for many messages.
 * @param {Uint8Array} key
 * @param {Uint8Array} signature A point and then a scalar, of 32 bytes each.
 */
export function isStrict(key, signature) {
  return [key, signature.subarray(0, 32)].every(isStrictPoint) && littleEndian(signature.subarray(32)) < GROUP_ORDER;
}

/** @param {Uint8Array} point Its y coordinate, with the sign of x in the top bit. */
function isStrictPoint(point) {
  const y = BigInt.asUintN(255, littleEndian(point));
  // The points of order 4 have y = 0, and those of order 1 and 2 have y² = 1. Those of order 8 have x² = -y², which
  // turns the curve's equation into the last factor.
  const zeroIfSmall = y * (y ** 2n - 1n) * (121665n * y ** 4n - 243332n * y ** 2n + 121666n);
  return y < FIELD_PRIME && zeroIfSmall % FIELD_PRIME !== 0n;
}

/** @param {Uint8Array} bytes */
function littleEndian(bytes) {
  return bytes.reduceRight((number, byte) => (number << 8n) | BigInt(byte), 0n);
}
