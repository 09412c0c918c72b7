/** Opens tables and takes seats, always adding a random seed after the server's commitment is known. */

/** @import { Receipt, View } from "./types.js" */

import { hexOf } from "../audit/hashing.js";
import { callWithRetry, get } from "./api.js";
import { keepReceipt, keepViewReceipt } from "./receipt-check.js";
import { savedEvidence, saveSeating, saveSentJoin } from "./receipts.js";
import { serverKeys } from "./server-keys.js";
import { refreshPlayer, requirePlayer } from "./sign-in.js";
import { sign } from "./signing.js";

/**
 * @param {{game: string, seats: string[]} & Record<string, unknown>} terms A seat of `me` is reserved, then taken.
 */
export async function openTable(terms) {
  await requirePlayer();
  const player = await refreshPlayer();
  const seats = terms.seats.map((seat) => (seat === "me" ? `@${player.name}` : seat));
  const headers = { "Idempotency-Key": randomHex() };
  await enter(await callWithRetry("POST", "/tables", { body: { ...terms, seats }, headers }), player.id);
}

/** @param {View} view */
export async function rematch(view) {
  const player = await requirePlayer();
  await enter(await callWithRetry("POST", `/tables/${view.id}/rematch`), player.id);
}

/**
 * Reads the table, then joins it with a new seed. A retry sends the same bytes, and any other try has another seed.
 * @param {string} id
 * @param {number} seat
 * @returns {Promise<View>}
 */
export async function takeSeat(id, seat) {
  const player = (await requirePlayer()).id;
  await serverKeys();
  // The deal is witnessed only if the join is signed on the entry just before it, so this view must be fresh.
  /** @type {View} */
  const view = await get(`/tables/${id}`);
  // A player who has only just signed in may already hold a seat.
  if (view.you !== null) return view;
  await keepViewReceipt(view, view);
  const seed = randomHex();
  const body = { seat, seed, signed: await sign(view, seat, { type: "join", player, seed }) };
  // This is saved first, because a server that dislikes the deal could refuse the join, or never answer.
  await saveSentJoin(id, { seat, seed, signature: body.signed?.signature });
  const seated = await callWithRetry("POST", `/tables/${id}/seats`, { body });
  // If another tab joined first, the answer is to that tab's join.
  const seeds = [seed, ...(await savedEvidence(id)).joins.map((sent) => sent.seed)];
  const differs = (/** @type {Receipt} */ { n, join }) =>
    !(n > view.n && join?.seat === seat && seeds.includes(join.seed)) &&
    "is for another seat or seed than this browser sent. That is harmless only if you sat down on another device at the same moment";
  await keepReceipt(view, seated.joined, differs, body);
  await saveSeating(id, { after: view.n, player, commitment: view.commitment, seed: seated.joined.join.seed });
  return seated;
}

/**
 * @param {View} view
 * @param {string} player
 */
export async function enter(view, player) {
  const reserved = view.seats.find((seat) => seat.kind === "kept" && seat.player === player);
  if (reserved && view.status === "waiting") await takeSeat(view.id, reserved.seat);
  location.hash = `/tables/${view.id}`;
}

function randomHex() {
  return hexOf(crypto.getRandomValues(new Uint8Array(16)));
}
