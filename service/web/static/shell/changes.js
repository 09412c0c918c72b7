/** Follows all of the player's tables over one long-poll, which lasts from page to page. */

/** @import { Summary } from "./types.js" */

import { call, get, Refusal } from "./api.js";
import { poll } from "./polling.js";
import { lastLeft, markLeft, me, readStored, writeStored } from "./storage.js";

const PAGE = 200;
const MOST_HIDDEN = 200;

/** @type {Map<string, Summary>} */
const tables = new Map();
/** @type {Set<string>} */
const leaving = new Set();
const listeners = new EventTarget();
/** @type {string | undefined} */
let followedToken;
let following = new AbortController();
let loaded = false;

/** Follows the tables of whoever is signed in. It does nothing if they are followed already. */
export function followMyTables() {
  const token = me()?.token;
  if (token === followedToken) return;
  following.abort();
  [followedToken, following, loaded] = [token, new AbortController(), false];
  tables.clear();
  announce([]);
  if (token) poll(changeReader(), following.signal).catch(reportError);
}

/** The tables at which the player sits, is invited or is the creator. */
export function myTables() {
  const hidden = hiddenVersions();
  return [...tables.values()].filter((table) => isMine(table) && !(table.invited && hidden.includes(versionOf(table))));
}

/** The waiting tables at which the player lost a seat, or gave one up other than in this browser, each as it was then. */
export function formerTables() {
  const hidden = hiddenVersions();
  return [...tables.values()]
    .filter((table) => !isMine(table) && !hidden.includes(versionOf(table)))
    .filter(({ id, n }) => !leaving.has(id) && n > lastLeft(id));
}

/**
 * Leaves a waiting table or declines its invitation, and remembers that this browser did.
 * @param {string} id
 */
export async function giveUpSeat(id) {
  // The long-poll can report the change before this request is answered.
  leaving.add(id);
  try {
    markLeft(id, (await call("DELETE", `/tables/${id}/seats/me`)).n);
  } finally {
    leaving.delete(id);
    announce([]);
  }
}

/** The games that wait for the player's move, nearest deadline first, and their invitations, newest first. */
export function waitingForMe() {
  const mine = myTables();
  return {
    turns: mine.filter(({ deadline }) => deadline).sort((a, b) => `${a.deadline}`.localeCompare(`${b.deadline}`)),
    invitations: mine.filter(({ invited }) => invited).sort((a, b) => b.opened_at.localeCompare(a.opened_at)),
  };
}

/** Whether `myTables` is complete yet. */
export function haveMyTables() {
  return loaded;
}

/**
 * Calls `listener` after each change, with the games that the change started.
 * @param {(started: Summary[]) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onMyTables(listener, signal) {
  listeners.addEventListener("change", (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
}

/**
 * Hides an invitation or a former table on this device, until its table changes.
 * @param {Summary} table
 */
export function hideTable(table) {
  writeStored("hidden-tables", [...hiddenVersions(), versionOf(table)].slice(-MOST_HIDDEN));
  announce([]);
}

/** @returns {string[]} */
function hiddenVersions() {
  return readStored("hidden-tables") ?? [];
}

/** @param {Summary} table */
function isMine({ creator, seats }) {
  const player = me()?.id;
  return creator === player || seats.some((seat) => seat.player === player);
}

/** @param {Summary} table */
function versionOf({ id, n }) {
  return `${me()?.id} ${id} ${n}`;
}

function changeReader() {
  /** @type {string | undefined} */
  let cursor;
  return async (/** @type {number} */ wait, /** @type {AbortSignal} */ signal) => {
    /** @type {Summary[]} */
    let items;
    /** @type {Summary[]} */
    const started = [];
    try {
      do {
        const page = await get("/me/changes", { cursor, limit: PAGE, wait: loaded ? wait : 0 }, signal);
        signal.throwIfAborted();
        [items, cursor, wait] = [page.items, page.next, 0];
        if (loaded) started.push(...items.filter(hasJustStarted));
        for (const table of items) tables.set(table.id, table);
        if (loaded && items.length) announce(started.splice(0));
      } while (items.length === PAGE);
    } catch (error) {
      // The API client has already said that this device is signed out.
      if (error instanceof Refusal && error.status === 401) return false;
      throw error;
    }
    if (!loaded) {
      loaded = true;
      announce([]);
    }
    return true;
  };
}

/** @param {Summary} table */
function hasJustStarted({ id, status, you }) {
  return status === "playing" && you !== null && tables.get(id)?.status !== "playing";
}

/** @param {Summary[]} started */
function announce(started) {
  listeners.dispatchEvent(new CustomEvent("change", { detail: started }));
}
