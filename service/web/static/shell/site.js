/** What every page has: its title, the navigation and the theme. */

import { h, part, redraw } from "./dom.js";
import { me, recall } from "./memory.js";

/** @param {...(string | false)} parts */
export function entitle(...parts) {
  document.title = [...parts, "Kifu"].filter(Boolean).join(" · ");
}

export function showPageAgain() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function applyTheme() {
  document.documentElement.dataset.theme = recall("theme") ?? "system";
}

export function showNavigation() {
  const player = me();
  redraw(
    part(".masthead nav"),
    link("#/leaderboards", "Leaderboards"),
    player?.operator && link("#/disputes", "Disputes"),
    link("#/account", player?.name ?? "Sign in"),
  );
}

/**
 * @param {string} href
 * @param {string} words
 */
function link(href, words) {
  return h("a", { href, key: href, "aria-current": location.hash.startsWith(href) ? "page" : null }, words);
}
