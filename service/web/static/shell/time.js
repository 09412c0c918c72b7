/** Formats times, and counts down to deadlines by the server's clock. */

import { h } from "./dom.js";
import { counted } from "./words.js";

const UNITS = /** @type {const} */ ([
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
]);
const URGENT_SECONDS = 15;
const UTC_TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|\+00:00)/g;

let skew = 0;

/**
 * Records the offset from the server's clock, because this device's clock may be minutes out.
 * @param {string | null} header A response's `Date`, which is accurate to only a second or two.
 */
export function syncClock(header) {
  const apart = Date.parse(header ?? "") + 500 - Date.now();
  skew = Math.abs(apart) > 2000 ? apart : 0;
}

/** @param {string} deadline */
export function secondsUntil(deadline) {
  return Math.max(0, (Date.parse(deadline) - Date.now() - skew) / 1000);
}

/**
 * Formats seconds as a clock does: `2d 23h`, `5h 07m` or `4:09`.
 * @param {number} seconds
 */
export function formatClock(seconds) {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return hours ? `${hours}h ${twoDigits(minutes)}m` : `${minutes}:${twoDigits(whole % 60)}`;
}

/**
 * Formats seconds in the largest unit that divides them: `3 days`, `90 seconds`.
 * @param {number} seconds
 */
export function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= size && seconds % size === 0) ?? UNITS[3];
  return counted(seconds / size, unit);
}

/**
 * Formats seconds in the largest unit that they reach, rounded up: `2 minutes` for 100.
 * @param {number} seconds
 */
export function roughDuration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? UNITS[3];
  return counted(Math.ceil(seconds / size), unit);
}

/**
 * Formats a time in the reader's zone and language.
 * @param {string} at
 * @param {"short" | "medium"} [timeStyle] `medium` has seconds.
 */
function localTime(at, timeStyle = "short") {
  return new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle });
}

/**
 * Gives the times in one of the server's sentences in the reader's own zone.
 * @param {string} text
 */
export function withLocalTimes(text) {
  return text.replace(UTC_TIME, (at) => localTime(at));
}

/**
 * @param {string} at
 * @param {"short" | "medium"} [timeStyle]
 */
export function moment(at, timeStyle = "short") {
  return h("time", { datetime: at }, localTime(at, timeStyle));
}

/**
 * A time without its year, unless that is another year.
 * @param {string} at
 */
export function briefMoment(at) {
  const date = new Date(at);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const words = date.toLocaleString(undefined, {
    year,
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return h("time", { datetime: at }, words);
}

/** @param {string} deadline */
export function countdown(deadline) {
  return updateCountdown(
    h("time", { class: "countdown", datetime: deadline, title: new Date(deadline).toLocaleString() }),
  );
}

export function tickCountdowns() {
  for (const clock of document.querySelectorAll("time")) if (clock.matches(".countdown")) updateCountdown(clock);
}

/**
 * Resolves after the time, or as soon as the signal is aborted.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function sleep(milliseconds, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", wake);
  });
}

/** @param {HTMLTimeElement} clock */
function updateCountdown(clock) {
  const left = secondsUntil(clock.dateTime);
  clock.textContent = formatClock(left);
  clock.classList.toggle("urgent", left < URGENT_SECONDS);
  return clock;
}

/** @param {number} number */
function twoDigits(number) {
  return String(number).padStart(2, "0");
}
