/** Opens tables and takes seats, always adding a random seed after the server's commitment is known. */

/** @import { Receipt, View } from "./types.js" */

import { randomHex } from "../audit/hashing.js";
import { call, callWithRetry, get, Refusal } from "./api.js";
import { goTo, pageSignal } from "./navigation.js";
import { keepReceipt, keepViewReceipt } from "./receipt-check.js";
import { savedEvidence, saveSeating, saveSentJoin } from "./receipts.js";
import { serverKeys } from "./server-keys.js";
import { requirePlayer } from "./sign-in.js";
import { sign } from "./signing.js";

/** @type {Set<string>} */
const joining = new Set();

/**
 * Whether this tab is taking a seat at a table, and is about to show it.
 * @param {string} id
 */
export function isJoining(id) {
  return joining.has(id);
}

/**
 * @param {{game: string, seats: string[]} & Record<string, unknown>} terms A seat of `me` is reserved, then taken.
 */
export async function openTable(terms) {
  const signal = pageSignal();
  await requirePlayer();
  // This is sent once, so that during an outage the player is told at once and no game starts later.
  const player = await call("GET", "/me", { signal });
  const seats = terms.seats.map((seat) => (seat === "me" ? `@${player.name}` : seat));
  await enter(await call("POST", "/tables", { body: { ...terms, seats }, until: signal }), player.id, signal);
}

/** @param {View} view */
export async function rematch(view) {
  const signal = pageSignal();
  const player = await requirePlayer();
  await enter(await callWithRetry("POST", `/tables/${view.id}/rematch`, { until: signal }), player.id, signal);
}

/**
 * Takes the seat that is kept for the player, and goes to the table. Returns false if there is no longer such a seat.
 * @param {string} id
 */
export async function acceptInvitation(id) {
  const signal = pageSignal();
  const player = (await requirePlayer()).id;
  /** @type {View} */
  const view = await call("GET", `/tables/${id}`, { signal });
  if (view.status === "cancelled" || !view.seats.some((seat) => seat.player === player)) return false;
  await enter(view, player, signal);
  return true;
}

/**
 * Reads the table, then joins it with a new seed. A retry sends the same bytes, and any other try has another seed.
 * @param {string} id
 * @param {number | null} wanted The seat to take, unless another is kept for the player.
 * @param {AbortSignal} [signal] Nothing more is sent once it is aborted.
 * @returns {Promise<View>}
 */
export async function takeSeat(id, wanted, signal = pageSignal()) {
  const player = (await requirePlayer()).id;
  await serverKeys();
  // The deal is witnessed only if the join is signed on the entry just before it, so this view must be fresh.
  /** @type {View} */
  const view = await get(`/tables/${id}`, {}, signal);
  // A player who has only just signed in may already hold a seat, or have one kept for them.
  if (view.you !== null) return view;
  const seat = seatKeptFor(view, player)?.seat ?? wanted;
  if (seat === null) throw new Refusal({ status: 409, code: "table_full", detail: "No seat here is kept for you." });
  await keepViewReceipt(view, view);
  const seed = randomHex();
  const body = { seat, seed, signed: await sign(view, seat, { type: "join", player, seed }) };
  // This is saved first, because a server that dislikes the deal could refuse the join, or never answer.
  await saveSentJoin(id, { seat, seed, signature: body.signed?.signature });
  const seated = await callWithRetry("POST", `/tables/${id}/seats`, { body, until: signal });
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
 * Takes any seat that is kept for the player, and goes to the table unless the page that asked has been left.
 * @param {View} view
 * @param {string} player
 * @param {AbortSignal} signal
 */
async function enter(view, player, signal) {
  joining.add(view.id);
  try {
    if (view.status === "waiting" && seatKeptFor(view, player)) await takeSeat(view.id, null, signal);
    goTo(`/tables/${view.id}`, signal);
  } finally {
    joining.delete(view.id);
  }
}

/**
 * @param {View} view
 * @param {string} player
 */
function seatKeptFor({ seats }, player) {
  return seats.find((seat) => seat.kind === "kept" && seat.player === player);
}
