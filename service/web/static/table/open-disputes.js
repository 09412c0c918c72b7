/** Follows a table's disputes until each has a ruling. */

/** @import { Dispute } from "../audit/disputes.js" */
/** @import { View } from "../shell/types.js" */

import { get, getAll } from "../shell/api.js";
import { poll } from "../shell/polling.js";

/**
 * Calls `show` with a table's disputes, and again when one is ruled on. Only a seated player can wait for that.
 * @param {View} view
 * @param {(disputes: Dispute[]) => void} show
 * @param {AbortSignal} pageSignal
 */
export async function followDisputes(view, show, pageSignal) {
  const path = `/tables/${view.id}`;
  /** @type {Dispute[]} */
  let disputes = [];
  /** @param {AbortSignal} signal */
  async function refresh(signal) {
    disputes = await getAll(`${path}/disputes`, {}, signal);
    show(disputes);
  }
  await refresh(pageSignal);
  if (view.you === null || view.status === "waiting" || view.status === "playing") return;
  poll(async (wait, signal) => {
    if (disputes.every(({ ruling }) => ruling)) return false;
    const askedAt = performance.now();
    const { ruling } = await get(path, { after: view.n, wait }, signal);
    // Listing disputes audits the table, so it waits for a sign: a new ruling in force, or an early answer.
    const early = performance.now() - askedAt < wait * 1000;
    if (early || ruling?.at !== disputes[0].ruling_in_force?.at) await refresh(signal);
    return true;
  }, pageSignal);
}
