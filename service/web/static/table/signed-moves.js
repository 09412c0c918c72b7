/** Signs and posts moves and resignations, and checks their receipts. */

/** @import { Action, Receipt, View } from "../shell/types.js" */

import { canonical } from "../audit/hashing.js";
import { callWithRetry, Refusal } from "../shell/api.js";
import { keepReceipt } from "../shell/receipt-check.js";
import { sign } from "../shell/signing.js";

/**
 * Posts a move, and retries even after the page is left. The server applies a repeated move only once.
 * @param {View} view
 * @param {number} decision
 * @param {Action} action
 * @param {string[]} [ordered] The fields of the action whose order matters.
 * @returns {Promise<View>}
 */
export async function sendMove(view, decision, action, ordered = []) {
  const legal = view.decision?.legal ?? [];
  const listed = legal.some((each) => canonical(each) === canonical(action));
  const isSame = (/** @type {Action} */ other) =>
    listed ? canonical(other) === canonical(action) : normalized(other, ordered) === normalized(action, ordered);
  // Only the stored form of an action can be signed. The legal actions have it, and so has the refusal of any other.
  const match = view.decision?.exhaustive && legal.find(isSame);
  const send = (/** @type {Action} */ form) => post(view, decision, form, isSame);
  return send(match || action).catch((error) => {
    const stored = storedFormIn(error);
    if (!stored || !isSame(stored)) throw error;
    return send(stored);
  });
}

/**
 * @param {View} view
 * @returns {Promise<View>}
 */
export async function sendResignation(view) {
  const seat = Number(view.you);
  const body = { signed: await sign(view, seat, { type: "resign" }) };
  /** @type {View} */
  const after = await callWithRetry("POST", `/tables/${view.id}/resign`, { body });
  const differs = (/** @type {Receipt} */ { n }) =>
    (n !== after.n || !after.seats[seat].departed) && "is not for a table at which you have resigned";
  await keepReceipt(view, after.receipt, differs, body);
  return after;
}

/**
 * @param {View} view
 * @param {number} decision
 * @param {Action} action
 * @param {(stored: Action) => boolean} isSame
 * @returns {Promise<View>}
 */
async function post(view, decision, action, isSame) {
  const seat = Number(view.you);
  const body = { decision, action, signed: await sign(view, seat, { type: "move", decision, action }) };
  const answer = await callWithRetry("POST", `/tables/${view.id}/moves`, { body });
  // The server fills in the defaults of an action that is not signed.
  const asSent = (/** @type {Action} */ stored) =>
    body.signed ? stored : /** @type {Action} */ (Object.fromEntries(Object.keys(action).map((f) => [f, stored[f]])));
  const differs = (/** @type {Receipt} */ { n, move }) =>
    !(n > decision && move?.seat === seat && move.decision === decision && isSame(asSent(move.action))) &&
    "is for another move than the one that you made";
  await keepReceipt(view, answer.receipt, differs, body);
  return answer.view;
}

/**
 * Serializes an action without what its stored form may change: letter case, and the order of lists.
 * @param {Action} action
 * @param {string[]} ordered
 */
function normalized(action, ordered) {
  const folded = (/** @type {unknown} */ value) => `${canonical(value)}`.toLowerCase();
  const fields = Object.entries(action ?? {}).map(([name, value]) => [
    name,
    Array.isArray(value) && !ordered.includes(name) ? value.map(folded).sort() : folded(value),
  ]);
  return canonical(Object.fromEntries(fields));
}

/**
 * @param {unknown} error
 * @returns {Action | null}
 */
function storedFormIn(error) {
  const quoted = error instanceof Refusal && /stored form.*?(\{.*\})/s.exec(error.errors.signed?.[0] ?? "");
  return quoted ? JSON.parse(quoted[1]) : null;
}
