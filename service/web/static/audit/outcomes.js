/** The three outcomes of a check. */

/**
 * @typedef {object} Check
 * @property {string} name
 * @property {boolean} ok
 * @property {boolean} completed False when the check could not run, or had nothing to check.
 * @property {number | null} n The first entry at fault.
 * @property {string} detail
 * @property {string | null} [stored]
 * @property {string | null} [expected]
 */

/** @param {string} detail */
export function passed(detail) {
  return { ok: true, completed: true, n: null, detail };
}

/**
 * @param {number | null} n
 * @param {string} detail
 */
export function fault(n, detail) {
  return { ok: false, completed: true, n, detail };
}

/** @param {string} detail */
export function unchecked(detail) {
  return { ok: false, completed: false, n: null, detail };
}

/** @param {Check} check */
export function failed({ completed, ok }) {
  return completed && !ok;
}
