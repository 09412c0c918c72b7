/**
 * Waiting for news. A browser has six connections to a host for all its tabs, and a move must never queue behind held
 * ones. So only the tab that was used last holds requests open, and the others ask at intervals.
 */

import { Refusal, report } from "./api.js";
import { sleep } from "./time.js";

const HELD_SECONDS = 25;
const INTERVAL = { visible: 1500, hidden: 15000 };
const AFTER_A_LIMIT = 5000;

const tabs = new BroadcastChannel("kifu.holder");
let holding = false;
let claimedAt = 0;
let spell = new AbortController();

export function takeTurnsWithOtherTabs() {
  tabs.onmessage = ({ data }) => data >= claimedAt && hold(false);
  for (const use of ["focus", "pointerdown", "keydown"]) addEventListener(use, claim);
  document.addEventListener("visibilitychange", () => document.hidden || claim());
  addEventListener("online", askAfresh);
  claim();
}

/**
 * Asks again and again, until the answer is `false` or the page is left.
 * @param {(wait: number, signal: AbortSignal) => Promise<boolean | undefined>} ask
 * @param {AbortSignal} leaving
 */
export async function follow(ask, leaving) {
  while (!leaving.aborted) {
    const signal = AbortSignal.any([leaving, spell.signal]);
    try {
      if ((await ask(holding ? HELD_SECONDS : 0, signal)) === false) return;
      if (!holding) await sleep(INTERVAL[document.visibilityState], signal);
    } catch (error) {
      if (error instanceof Refusal && (error.status === 429 || error.status >= 500)) await sleep(AFTER_A_LIMIT, signal);
      else if (!signal.aborted) return report(error);
    }
  }
}

function claim() {
  claimedAt = Date.now();
  tabs.postMessage(claimedAt);
  hold(true);
}

/** @param {boolean} held */
function hold(held) {
  if (held === holding) return;
  holding = held;
  askAfresh();
}

function askAfresh() {
  spell.abort();
  spell = new AbortController();
}
