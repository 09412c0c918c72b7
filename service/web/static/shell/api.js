/** The API client. The token is sent in a header, never in a URL. */

import { randomHex } from "../audit/hashing.js";
import { notify, showConnection, showGameUnavailable } from "./notices.js";
import { inOneText, plainly, reasonsOf } from "./refusals.js";
import { refreshPage } from "./site.js";
import { me, writeStored } from "./storage.js";
import { sleep, syncClock } from "./time.js";

const TIMEOUT_SECONDS = 15;
const LONGEST_BACKOFF = 5000;
// A read that is told to wait for more seconds than this has used up a quota, which the user should be told.
const LONGEST_RETRY_AFTER = 30;
const GAME_UNAVAILABLE = "game_unavailable";
const TAKES_A_KEY = /^\/(players|tournaments|tables(\/[^/]+\/(chat|disputes))?)$/;

/** An error response. `message` and `reasons` are worded for a player, and `errors` is as the API sent it. */
export class Refusal extends Error {
  /** @param {import("./refusals.js").Problem} problem */
  constructor(problem) {
    const reasons = reasonsOf(problem);
    super(inOneText(reasons));
    this.reasons = reasons;
    this.status = problem.status;
    this.code = problem.code;
    this.errors = problem.errors ?? {};
  }
}

/** There was no response, or a 503, so the request may or may not have been carried out. */
class NoResponse extends Error {}

/** The server is too busy for the request, and asks for it again after `seconds`. */
class Busy extends NoResponse {
  /**
   * @param {string} detail
   * @param {number} seconds
   */
  constructor(detail, seconds) {
    super(plainly(detail));
    this.seconds = Math.min(seconds, LONGEST_RETRY_AFTER);
  }
}

/**
 * @typedef {object} RequestOptions
 * @property {Record<string, string | number | null | undefined>} [query]
 * @property {unknown} [body]
 * @property {Record<string, string>} [headers]
 * @property {number} [seconds] How long the whole response may take, for one that is large.
 * @property {AbortSignal} [signal]
 * @property {AbortSignal} [until] Ends the retries. Unlike `signal`, it lets a try that was sent be answered.
 */

/**
 * Sends a request that must not take effect twice. If its route takes an `Idempotency-Key`, it is retried with one key
 * until the server responds. Any other request is sent once.
 * @param {string} method
 * @param {string} path Under `/v1`.
 * @param {RequestOptions} [options]
 * @returns {Promise<any>}
 */
export function call(method, path, options = {}) {
  if (method !== "POST" || !TAKES_A_KEY.test(path)) return callOnce(method, path, options);
  return callWithRetry(method, path, { ...options, headers: { "Idempotency-Key": randomHex(), ...options.headers } });
}

/**
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} options
 * @returns {Promise<any>}
 */
async function callOnce(method, path, options) {
  const token = me()?.token;
  const { status, json, retryAfter } = await fetchJson(method, path, options, token).catch(() => {
    options.signal?.throwIfAborted();
    throw new NoResponse("The server did not answer. Check your connection and try again.");
  });
  if (status < 400) return json;
  if (status === 503 && json.code !== GAME_UNAVAILABLE) throw new Busy(json.detail, retryAfter);
  if (status === 429 && method === "GET" && retryAfter <= LONGEST_RETRY_AFTER) throw new Busy(json.detail, retryAfter);
  if (status === 401 && token && token === me()?.token && path !== "/tokens") handleRevokedToken();
  throw new Refusal(json);
}

/**
 * Sends a request until the server responds. Use it only for a request that is safe to repeat.
 * A request with a `signal` belongs to a page, and also waits for a table's game to be installed again.
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} [options]
 */
export async function callWithRetry(method, path, options = {}) {
  const request = Symbol();
  try {
    for (let backoff = 250; ; backoff = Math.min(backoff * 2, LONGEST_BACKOFF)) {
      options.until?.throwIfAborted();
      try {
        return await callOnce(method, path, options);
      } catch (error) {
        if (error instanceof NoResponse) showConnection(false);
        else if (error instanceof Refusal && error.code === GAME_UNAVAILABLE && options.signal)
          showGameUnavailable(request, error.message);
        else throw error;
        // A long-poll would not return until the table changed, which would leave the warning on screen.
        if (options.query?.wait) options = { ...options, query: { ...options.query, wait: 0 } };
        const asked = error instanceof Busy ? error.seconds * 1000 : 0;
        await sleep(asked + backoff * (0.5 + Math.random()), options.signal ?? options.until);
      }
    }
  } finally {
    showGameUnavailable(request, null);
  }
}

/**
 * @param {string} path
 * @param {RequestOptions["query"]} [query]
 * @param {AbortSignal} [signal]
 */
export function get(path, query, signal) {
  return callWithRetry("GET", path, { query, signal });
}

/**
 * Fetches every page of a list.
 * @param {string} path
 * @param {RequestOptions["query"]} [query]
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
 * For a request's `catch`: turns any refusal into null.
 * @param {unknown} error
 */
export function nullIfRefused(error) {
  if (error instanceof Refusal) return null;
  throw error;
}

/**
 * For a request's `catch`: turns a 404 into null.
 * @param {unknown} error
 */
export function nullIfNotFound(error) {
  if (error instanceof Refusal && error.status === 404) return null;
  throw error;
}

/**
 * Displays a refusal or a missing response, ignores an aborted request, and rethrows any other error.
 * @param {unknown} error
 * @param {(words: string) => void} [display]
 */
export function report(error, display = notify) {
  if (error instanceof Refusal || error instanceof NoResponse) display(error.message);
  else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} options
 * @param {string} [token]
 */
async function fetchJson(method, path, { query = {}, body, headers, signal, seconds = TIMEOUT_SECONDS }, token) {
  const given = Object.entries(query).flatMap(([name, value]) =>
    (value ?? null) === null ? [] : [[name, `${value}`]],
  );
  // Without a timeout, a request on a silently dropped connection would never end.
  const timeout = AbortSignal.timeout((Number(query.wait ?? 0) + seconds) * 1000);
  const response = await fetch(`/v1${path}${given.length ? "?" : ""}${new URLSearchParams(given)}`, {
    method,
    headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
    cache: "no-store",
    signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
  });
  const json = response.status === 204 ? null : await response.json();
  syncClock(response.headers.get("Date"));
  showConnection(true);
  return { status: response.status, json, retryAfter: Number(response.headers.get("Retry-After")) || 0 };
}

function handleRevokedToken() {
  writeStored("player", null);
  notify("This device has been signed out.");
  refreshPage();
}
