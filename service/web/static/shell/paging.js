/** Fetches a list a page at a time, as the reader asks for more. */

import { get } from "./api.js";
import { actionButton } from "./forms.js";

/**
 * Passes the items of a list's first page to `add`. Returns the button that does the same with each later page, which
 * is hidden when there is none.
 * @param {string} path
 * @param {import("./api.js").RequestOptions["query"]} query
 * @param {(items: any[]) => unknown} add
 * @param {AbortSignal} signal
 */
export async function loadInPages(path, query, add, signal) {
  const more = actionButton("Show more", addPage, { key: path });
  /** @type {string | null} */
  let cursor = null;

  async function addPage() {
    const { items, next } = await get(path, { ...query, cursor }, signal);
    await add(items);
    cursor = next;
    more.hidden = !next;
  }

  await addPage();
  return more;
}
