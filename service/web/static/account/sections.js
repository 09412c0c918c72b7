/** The frames that the parts of the account page share. */

/** @import { Child } from "../shell/dom.js" */

import { report } from "../shell/api.js";
import { h, redraw } from "../shell/dom.js";

/**
 * @param {string} title
 * @param {...Child} contents
 */
export function accountPage(title, ...contents) {
  return h("div", { class: "narrow stack account" }, h("h1", {}, title), ...contents);
}

/**
 * @param {string} title
 * @param {...Child} contents
 */
export function section(title, ...contents) {
  return h("section", { class: "panel stack" }, h("h2", {}, title), ...contents);
}

/** @param {...Child} words */
export function advice(...words) {
  return h("p", { class: "muted" }, ...words);
}

/**
 * A part that draws itself again after a change, so that the rest of the page keeps its place and what was typed in it.
 * @param {(refresh: () => Promise<void>) => Promise<Child>} draw
 */
export async function refreshable(draw) {
  const element = h("div", { class: "stack" });
  /** @returns {Promise<void>} */
  const refresh = () => draw(refresh).then((contents) => redraw(element, contents), report);
  redraw(element, await draw(refresh));
  return element;
}
