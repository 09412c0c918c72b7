/** A list that fetches its next page when the reader asks for more. */

/** @import { Child } from "../shell/dom.js" */

import { h } from "../shell/dom.js";
import { actionButton } from "../shell/forms.js";

/**
 * @template Item
 * @param {(cursor: string | null) => Promise<{items: Item[], next: string | null}>} fetchPage
 * @param {(item: Item) => Child} draw
 */
export async function pagedList(fetchPage, draw) {
  const list = h("ul", { class: "entries" });
  const more = actionButton("Show more", extend);
  /** @type {string | null} */
  let cursor = null;

  async function extend() {
    const page = await fetchPage(cursor);
    list.append(...page.items.map((item) => h("li", {}, draw(item))));
    cursor = page.next;
    if (!cursor) more.remove();
  }

  await extend();
  return list.hasChildNodes() ? [list, cursor && more] : h("p", { class: "muted" }, "There are none.");
}
