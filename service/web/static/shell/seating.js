/** Opening a table and sitting down, always with a random seed added after the server's commitment is known. */

/** @import { View } from "./types.js" */

import { hexOf } from "../audit/hashing.js";
import { insist } from "./api.js";
import { keepReceipt, keepSeating } from "./receipts.js";
import { introduced, refreshPlayer } from "./signing.js";

/**
 * @param {{game: string, seats: string[]} & Record<string, unknown>} terms A seat of `me` is kept, and then joined.
 */
export async function openTable(terms) {
  await introduced();
  const player = await refreshPlayer();
  const seats = terms.seats.map((seat) => (seat === "me" ? `@${player.name}` : seat));
  const headers = { "Idempotency-Key": randomHex() };
  await enter(await insist("POST", "/tables", { body: { ...terms, seats }, headers }), player.id);
}

/** @param {View} view */
export async function rematch(view) {
  const player = await introduced();
  await enter(await insist("POST", `/tables/${view.id}/rematch`), player.id);
}

/**
 * @param {View} view
 * @param {number} [seat]
 * @returns {Promise<View>}
 */
export async function takeSeat(view, seat) {
  const player = await introduced();
  const seed = randomHex();
  await keepReceipt(view.receipt);
  const seated = await insist("POST", `/tables/${view.id}/seats`, { body: { seat, seed } });
  const seating = { after: view.n, player: player.id, commitment: view.commitment, seed };
  // Someone who signs in on the way here may hold a seat already, and its first seed is the one that counts.
  if (!view.seats.some((held) => held.kind === "player" && held.player === player.id))
    await keepSeating(view.id, seating);
  return seated;
}

/**
 * @param {View} view
 * @param {string} player
 */
export async function enter(view, player) {
  const kept = view.status === "waiting" && view.seats.some((seat) => seat.kind === "kept" && seat.player === player);
  if (kept) await takeSeat(view);
  location.hash = `/tables/${view.id}`;
}

function randomHex() {
  return hexOf(crypto.getRandomValues(new Uint8Array(16)));
}
