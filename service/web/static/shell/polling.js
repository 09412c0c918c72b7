/**
 * Polls for changes. A browser has six connections to a host for all its tabs, and a move must not queue behind long-
 * polls. So the tab that was used last is the leader and long-polls, and the other tabs poll at intervals.
 */

import { Refusal, report } from "./api.js";
import { sleep } from "./time.js";

const LONG_POLL_SECONDS = 25;
const INTERVAL = { visible: 1500, hidden: 15000 };
const RETRY_DELAY = 5000;

const tabs = new BroadcastChannel("kifu.holder");
let isLeader = false;
let claimedAt = 0;
let restart = new AbortController();

export function startLeaderElection() {
  tabs.onmessage = ({ data }) => data >= claimedAt && setLeader(false);
  for (const use of ["focus", "pointerdown", "keydown"]) addEventListener(use, claimLeadership);
  document.addEventListener("visibilitychange", () => document.hidden || claimLeadership());
  addEventListener("online", restartPolls);
  claimLeadership();
}

/**
 * Calls `request` repeatedly, until it returns `false` or the page is left.
 * @param {(wait: number, signal: AbortSignal) => Promise<boolean | undefined>} request
 * @param {AbortSignal} pageSignal
 */
export async function poll(request, pageSignal) {
  while (!pageSignal.aborted) {
    const signal = AbortSignal.any([pageSignal, restart.signal]);
    try {
      if ((await request(isLeader ? LONG_POLL_SECONDS : 0, signal)) === false) return;
      if (!isLeader) await sleep(INTERVAL[document.visibilityState], signal);
    } catch (error) {
      if (error instanceof Refusal && (error.status === 429 || error.status >= 500)) await sleep(RETRY_DELAY, signal);
      else if (!signal.aborted) return report(error);
    }
  }
}

function claimLeadership() {
  claimedAt = Date.now();
  tabs.postMessage(claimedAt);
  setLeader(true);
}

/** @param {boolean} leader */
function setLeader(leader) {
  if (leader === isLeader) return;
  isLeader = leader;
  restartPolls();
}

function restartPolls() {
  restart.abort();
  restart = new AbortController();
}
