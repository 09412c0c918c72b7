/** Displays new entries one at a time, with pauses, because bots move within milliseconds. */

/** @import { Entry, Game, View } from "../shell/types.js" */
/** @import { LiveTable } from "./live.js" */

import { readStored } from "../shell/storage.js";
import { secondsUntil, sleep } from "../shell/time.js";
import { endsRound } from "./recap.js";

/** @type {Record<string, number>} */
export const PACES = { relaxed: 1.7, normal: 1, brisk: 0.45, instant: 0 };
const USUAL_PAUSE = 700;
const RECAP_PAUSE = 6000;
const SHARE_OF_MY_CLOCK = 0.1;

/**
 * How many milliseconds an entry is displayed for, at the normal pace.
 * @param {Game} game
 * @param {Entry} entry
 */
export function pauseAfter(game, entry) {
  return Math.max(game.pause?.(entry) ?? USUAL_PAUSE, endsRound(game, entry) ? RECAP_PAUSE : 0);
}

export class Pacer {
  #table;
  #game;
  #show;
  #shownAt = 0;
  #running = false;
  #skip = new AbortController();

  /**
   * @param {LiveTable} table
   * @param {Game} game
   * @param {(view: View) => void} show
   */
  constructor(table, game, show) {
    this.#table = table;
    this.#game = game;
    this.#show = show;
    this.shown = table.view;
  }

  get behind() {
    return this.#table.view.n - this.shown.n;
  }

  skip() {
    this.#skip.abort();
  }

  async catchUp() {
    if (this.#running) return;
    this.#running = true;
    try {
      while (this.behind > 0) await this.#step();
    } finally {
      this.#running = false;
      this.#skip = new AbortController();
    }
  }

  async #step() {
    const pace = PACES[readStored("pace") ?? "normal"];
    const unwatched = !pace || document.hidden || this.shown.status === "waiting";
    if (unwatched) this.skip();
    const { signal } = this.#skip;
    const [next] = await Promise.all([
      signal.aborted ? this.#table.view : this.#table.viewAt(this.shown.n + 1),
      sleep(this.#pause(pace) - (performance.now() - this.#shownAt), signal),
    ]);
    this.shown = next;
    this.#shownAt = performance.now();
    this.#show(next);
  }

  /** @param {number} pace */
  #pause(pace) {
    const { feed, view } = this.#table;
    const mine = feed.slice(this.shown.n, view.n).some((entry) => entry.by === "player" && entry.seat === view.you);
    if (mine) return 0;
    const wanted = pace * pauseAfter(this.#game, feed[this.shown.n - 1]);
    const deadline = view.decision?.deadline;
    // The viewer's clock is already running, so the pauses are limited to a share of the time left.
    return deadline ? Math.min(wanted, (secondsUntil(deadline) * 1000 * SHARE_OF_MY_CLOCK) / this.behind) : wanted;
  }
}
