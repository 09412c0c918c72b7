/** Draws a row of tabs, each of which is a link. */

import { h } from "./dom.js";

/**
 * @param {string} label Names the row for a screen reader.
 * @param {string[][]} links Pairs of an address and its words.
 * @param {string} current The address of the tab on display.
 */
export function tabs(label, links, current) {
  return h(
    "nav",
    { class: "tabs", "aria-label": label },
    links.map(([href, words]) => h("a", { href, key: href, "aria-current": href === current ? "page" : null }, words)),
  );
}
