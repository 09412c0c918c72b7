/** Holds a table's newest view and its whole feed, and polls for changes. */

/** @import { Action, Entry, View } from "../shell/types.js" */

import { get, getAll } from "../shell/api.js";
import { poll } from "../shell/polling.js";
import { keepViewReceipt } from "../shell/receipt-check.js";
import { sendMove, sendResignation } from "./signed-moves.js";

/** @param {{status: string}} table */
export function isOver({ status }) {
  return status === "finished" || status === "cancelled";
}

/**
 * Whether the game had started by entry `n`. A view's `state` cannot say, because a game may make it any JSON value.
 * @param {Entry[]} feed
 * @param {number} n
 */
export function hasStarted(feed, n) {
  return feed.some((entry) => entry.type === "started" && entry.n <= n);
}

/**
 * Whether the viewer has a seat in a running game, and has not left it.
 * @param {View} view
 */
export function isPlaying({ status, you, seats }) {
  return status === "playing" && you !== null && !seats[you].departed;
}

/**
 * The entry of a seat's last move, whoever made it, or 0.
 * @param {number | null} seat
 * @param {Entry[]} feed
 */
export function lastMoveOf(seat, feed) {
  return feed.findLast((entry) => entry.type === "moved" && entry.seat === seat)?.n ?? 0;
}

export class LiveTable {
  /** @type {Entry[]} */
  feed = [];
  onchange = () => {};
  #signal;

  /**
   * @param {View} view
   * @param {AbortSignal} signal
   */
  constructor(view, signal) {
    this.view = view;
    this.path = `/tables/${view.id}`;
    this.#signal = signal;
  }

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  static async open(id, signal) {
    const table = new LiveTable(await get(`/tables/${id}`, {}, signal), signal);
    await table.accept(table.view);
    return table;
  }

  poll() {
    return poll(async (wait, signal) => {
      if (isOver(this.view)) return false;
      const view = await get(this.path, { after: this.view.n, wait }, signal);
      if (view.n > this.view.n || view.restored_at !== this.view.restored_at) await this.accept(view);
      return true;
    }, this.#signal);
  }

  /**
   * Stores a view from any response. Responses can arrive out of order, so an older view is ignored.
   * @param {View} view
   */
  async accept(view) {
    // After a restore, the entries that this page has shown may no longer be the table's.
    if (view.restored_at !== this.view.restored_at) return location.reload();
    if (this.feed.length < view.n) {
      const entries = await getAll(`${this.path}/entries`, { after: this.feed.length }, this.#signal);
      for (const entry of entries) this.feed[entry.n - 1] = entry;
    }
    // A receipt covers every earlier entry, so the receipts of other views need not be saved.
    if (view.you !== null && (view.decision || view.status !== "playing")) await keepViewReceipt(this.view, view);
    if (view.n < this.view.n) return;
    this.view = view;
    this.onchange();
  }

  /**
   * @param {number} decision
   * @param {Action} action
   * @param {string[]} [ordered] The fields of the action whose order matters.
   */
  async move(decision, action, ordered) {
    await this.accept(await sendMove(this.view, decision, action, ordered));
  }

  async resign() {
    await this.accept(await sendResignation(this.view));
  }

  /**
   * @param {number} n
   * @returns {Promise<View>}
   */
  async viewAt(n) {
    return n === this.view.n ? this.view : get(this.path, { at: n }, this.#signal);
  }
}
