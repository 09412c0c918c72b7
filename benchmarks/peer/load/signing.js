// A player's Ed25519 key, and the `signed` that it adds to a move.

import { generateKeyPairSync, sign } from "node:crypto";

/** RFC 8785, for values whose keys do not look like numbers. */
const jcs = (value) => JSON.stringify(value, (_, part) => (part?.constructor === Object ? sorted(part) : part));
const sorted = (object) => Object.fromEntries(Object.entries(object).sort(([a], [b]) => (a < b ? -1 : 1)));

export function signer() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const key = Buffer.from(publicKey.export({ format: "jwk" }).x, "base64url").toString("hex");
  return (view, move) => {
    const claim = { table: view.id, seat: view.you, seen: view.receipt.hash, does: { type: "move", ...move } };
    const signature = sign(null, Buffer.from(`kifu-player/1:${jcs(claim)}`), privateKey).toString("hex");
    return { seen: view.n, key, signature };
  };
}
