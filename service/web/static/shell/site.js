/** The parts common to every page: the title, the navigation and the theme. */

import { h, pageElement, redraw } from "./dom.js";
import { me, readStored } from "./storage.js";

/** @param {...(string | false)} parts */
export function setTitle(...parts) {
  document.title = [...parts, "Kifu"].filter(Boolean).join(" · ");
}

export function refreshPage() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function applyTheme() {
  document.documentElement.dataset.theme = readStored("theme") ?? "system";
}

export function showNavigation() {
  const player = me();
  redraw(
    pageElement(".masthead nav"),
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
