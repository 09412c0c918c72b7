/** Calling the API. The token travels in a header, never in an address. */

import { hexOf } from "../audit/hashing.js";
import { me, remember } from "./memory.js";
import { notify, showConnection, showGameUnavailable } from "./notices.js";
import { showPageAgain } from "./site.js";
import { setClockBy, sleep } from "./time.js";

const ANSWER_WITHIN_SECONDS = 15;
const LONGEST_BACKOFF = 5000;
const GAME_UNAVAILABLE = "game_unavailable";
const TAKES_A_KEY = /^\/(players|tables(\/[^/]+\/(chat|disputes))?)$/;

/** The server's answer was no. The message is its own, and written for a player. */
export class Refusal extends Error {
  /** @param {{status: number, code: string, detail: string}} problem */
  constructor(problem) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
  }
}

/** No answer came, so the request may or may not have been carried out. */
class Unanswered extends Error {}

/**
 * @typedef {object} Asking
 * @property {Record<string, string | number | null | undefined>} [query]
 * @property {unknown} [body]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 */

/**
 * Makes a request that must not count twice. If it takes an `Idempotency-Key`, it is sent with one until it is
 * answered. Any other gets one try.
 * @param {string} method
 * @param {string} path Under `/v1`.
 * @param {Asking} [asking]
 * @returns {Promise<any>}
 */
export function call(method, path, asking = {}) {
  if (method !== "POST" || !TAKES_A_KEY.test(path)) return attempt(method, path, asking);
  return insist(method, path, { ...asking, headers: { "Idempotency-Key": newKey(), ...asking.headers } });
}

export function newKey() {
  return hexOf(crypto.getRandomValues(new Uint8Array(16)));
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Asking} asking
 * @returns {Promise<any>}
 */
async function attempt(method, path, asking) {
  const token = me()?.token;
  const { status, answer } = await exchange(method, path, asking, token).catch(() => {
    asking.signal?.throwIfAborted();
    throw new Unanswered("The server did not answer. Check your connection and try again.");
  });
  if (status < 400) return answer;
  if (status === 503 && answer.code !== GAME_UNAVAILABLE) throw new Unanswered(answer.detail);
  if (status === 401 && token && token === me()?.token && path !== "/tokens") signedOutElsewhere();
  throw new Refusal(answer);
}

/**
 * Sends a request until the server responds. Use it only for a request that is safe to repeat.
 * A request with a `signal` belongs to a page, and also waits for a table's game to be installed again.
 * @param {string} method
 * @param {string} path
 * @param {Asking} [asking]
 */
export async function insist(method, path, asking = {}) {
  const request = Symbol();
  try {
    for (let backoff = 250; ; backoff = Math.min(backoff * 2, LONGEST_BACKOFF)) {
      try {
        return await attempt(method, path, asking);
      } catch (error) {
        if (error instanceof Unanswered) showConnection(false);
        else if (error instanceof Refusal && error.code === GAME_UNAVAILABLE && asking.signal)
          showGameUnavailable(request, error.message);
        else throw error;
        // A long-poll would not return until the table changed, which would leave the warning on screen.
        if (asking.query?.wait) asking = { ...asking, query: { ...asking.query, wait: 0 } };
        await sleep(backoff * (0.5 + Math.random()), asking.signal);
      }
    }
  } finally {
    showGameUnavailable(request, null);
  }
}

/**
 * @param {string} path
 * @param {Asking["query"]} [query]
 * @param {AbortSignal} [signal]
 */
export function get(path, query, signal) {
  return insist("GET", path, { query, signal });
}

/**
 * Every item of a list.
 * @param {string} path
 * @param {Asking["query"]} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any[]>}
 */
export async function getAll(path, query, signal) {
  const items = [];
  let cursor = null;
  do {
    const page = await get(path, { ...query, cursor }, signal);
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

/**
 * Tells the visitor of a refusal or a lost request. Leaving a page is no error, and anything else is a bug.
 * @param {unknown} error
 * @param {(words: string) => void} [say]
 */
export function report(error, say = notify) {
  if (error instanceof Refusal || error instanceof Unanswered) say(error.message);
  else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Asking} asking
 * @param {string} [token]
 */
async function exchange(method, path, { query = {}, body, headers, signal }, token) {
  const given = Object.entries(query).flatMap(([name, value]) =>
    (value ?? null) === null ? [] : [[name, `${value}`]],
  );
  // A connection that died silently never fails by itself.
  const patience = AbortSignal.timeout((Number(query.wait ?? 0) + ANSWER_WITHIN_SECONDS) * 1000);
  const response = await fetch(`/v1${path}${given.length ? "?" : ""}${new URLSearchParams(given)}`, {
    method,
    headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
    cache: "no-store",
    signal: signal ? AbortSignal.any([signal, patience]) : patience,
  });
  const answer = response.status === 204 ? null : await response.json();
  setClockBy(response.headers.get("Date"));
  showConnection(true);
  return { status: response.status, answer };
}

function signedOutElsewhere() {
  remember("player", null);
  notify("This device has been signed out.");
  showPageAgain();
}
