/** The list in which the moderation page shows reports, restrictions and the log. */

/** @import { Child } from "../shell/dom.js" */

import { h } from "../shell/dom.js";
import { loadInPages } from "../shell/paging.js";

/**
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {(item: any) => Child} draw
 * @param {AbortSignal} signal
 */
export async function pagedList(path, query, draw, signal) {
  const list = h("ul", { class: "entries" });
  const add = (/** @type {unknown[]} */ items) => list.append(...items.map((item) => h("li", {}, draw(item))));
  const more = await loadInPages(path, query, add, signal);
  return list.hasChildNodes() ? [list, more] : h("p", { class: "muted" }, "There are none.");
}
