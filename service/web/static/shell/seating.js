/** Opens tables and takes seats, always adding a random seed after the server's commitment is known. */

/** @import { View } from "./types.js" */

import { hexOf } from "../audit/hashing.js";
import { callWithRetry } from "./api.js";
import { saveReceipt, saveSeating } from "./receipts.js";
import { refreshPlayer, requirePlayer } from "./sign-in.js";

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
 * @param {View} view
 * @param {number} [seat]
 * @returns {Promise<View>}
 */
export async function takeSeat(view, seat) {
  const player = await requirePlayer();
  const seed = randomHex();
  await saveReceipt(view.receipt);
  const seated = await callWithRetry("POST", `/tables/${view.id}/seats`, { body: { seat, seed } });
  const seating = { after: view.n, player: player.id, commitment: view.commitment, seed };
  // A player who has only just signed in may already hold a seat. The record then has their earlier seed.
  if (!view.seats.some((held) => held.kind === "player" && held.player === player.id))
    await saveSeating(view.id, seating);
  return seated;
}

/**
 * @param {View} view
 * @param {string} player
 */
export async function enter(view, player) {
  const reserved =
    view.status === "waiting" && view.seats.some((seat) => seat.kind === "kept" && seat.player === player);
  if (reserved) await takeSeat(view);
  location.hash = `/tables/${view.id}`;
}

function randomHex() {
  return hexOf(crypto.getRandomValues(new Uint8Array(16)));
}
