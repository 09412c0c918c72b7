/** Holds the viewer's plan at a table, and signs and sends each change to it. */

/** @import { Action, Plan, View } from "../shell/types.js" */
/** @import { LiveTable } from "./live.js" */

import { callWithRetry, get } from "../shell/api.js";
import { sign } from "../shell/signing.js";
import { isPlaying, lastMoveOf } from "./live.js";

export class OwnPlan {
  /** @type {Plan} */
  current = { steps: [], forced: false };
  onchange = () => {};
  #table;
  #path;
  #signal;
  #reads = 0;
  #readAt = "";

  /**
   * @param {LiveTable} table
   * @param {AbortSignal} signal
   */
  constructor(table, signal) {
    this.#table = table;
    this.#path = `${table.path}/plan`;
    this.#signal = signal;
  }

  /**
   * Whether steps made from this view would be for the seat's next decision, and that decision has not opened.
   * @param {View} shown
   */
  isAhead(shown) {
    const { view, feed } = this.#table;
    return isPlaying(view) && !view.decision && lastMoveOf(view.you, feed) <= shown.n;
  }

  /** Reads the plan again if the seat has moved or been asked to, which is when steps are used or dropped. */
  async follow() {
    const { view, feed } = this.#table;
    const position = `${lastMoveOf(view.you, feed)} ${view.decision?.id}`;
    if (!isPlaying(view) || position === this.#readAt) return;
    this.#readAt = position;
    await this.refresh();
  }

  async refresh() {
    if (!isPlaying(this.#table.view)) return;
    const read = ++this.#reads;
    const plan = await get(this.#path, {}, this.#signal);
    // Answers can arrive out of order.
    if (read < this.#reads) return;
    const changed = JSON.stringify(plan) !== JSON.stringify(this.current);
    this.current = plan;
    if (changed) this.onchange();
  }

  /**
   * @param {View} view The view that the plan was made from. The server refuses it if the seat has moved since.
   * @param {Plan} plan
   */
  async replace(view, { steps, forced }) {
    const signed = await sign(view, Number(view.you), { type: "plan", steps, forced });
    const body = { steps, forced, ...(signed ? { signed } : { seen: view.n }) };
    await this.#change(callWithRetry("PUT", this.#path, { body }));
  }

  /** @param {{steps?: Action[][], forced?: boolean}} change The rest stays as the server now has it. */
  async amend(change) {
    const { view } = this.#table;
    const plan = { ...(await get(this.#path, {}, this.#signal)), ...change };
    if (plan.steps.length || plan.forced) await this.replace(view, plan);
    else await this.#change(callWithRetry("DELETE", this.#path));
  }

  /** @param {Promise<unknown>} request A move may use the plan before this is answered, so the plan is read again. */
  async #change(request) {
    await request;
    await this.refresh();
  }
}
