/** The parts common to every page: the title, the navigation and the theme. */

import { h, pageElement, redraw, svg } from "./dom.js";
import { signInLink } from "./navigation.js";
import { me, readStored } from "./storage.js";
import { counted } from "./words.js";

const LARGEST_COUNT = 99;

const counts = h("span", { class: "counts" });
let pageTitle = "Kifu";
let waiting = 0;

/** @param {...(string | false)} parts */
export function setTitle(...parts) {
  pageTitle = [...parts, "Kifu"].filter(Boolean).join(" · ");
  showTitle();
}

/**
 * Shows what waits for the player. The header counts the two apart, so that invitations cannot hide a turn.
 * @param {number} turns
 * @param {number} invitations
 */
export function showWaiting(turns, invitations) {
  waiting = turns + invitations;
  showTitle();
  redraw(counts, countLink(turns, "turn"), countLink(invitations, "invite"));
}

export function refreshPage() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function applyTheme() {
  document.documentElement.dataset.theme = readStored("theme") ?? "system";
}

/** On a narrow screen the links are a menu, and on a wide one the stylesheet lays them out in the header. */
export function showNavigation() {
  const player = me();
  /** @type {HTMLElement} */
  const links = h(
    "div",
    { id: "site-links", popover: true, onclick: () => links.togglePopover(false) },
    link("#/tournaments", "Tournaments"),
    link("#/leaderboards", "Leaderboards"),
    player?.operator && link("#/disputes", "Disputes"),
    player?.operator && link("#/moderation", "Moderation"),
    player && link("#/blocks", "Block or report"),
    player && link("#/account", player.name),
  );
  const menu = h(
    "button",
    { class: "quiet menu", key: "menu", popovertarget: links.id, "aria-label": "Menu" },
    svg("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, svg("path", { d: "M2 5h16M2 10h16M2 15h16" })),
  );
  redraw(pageElement(".masthead nav"), counts, menu, links, !player && link(signInLink(), "Sign in"));
}

function showTitle() {
  document.title = waiting ? `(${waiting}) ${pageTitle}` : pageTitle;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function countLink(count, noun) {
  const words = count > LARGEST_COUNT ? `${LARGEST_COUNT}+ ${noun}s` : counted(count, noun);
  const unseen = h("span", { class: "unseen" }, " waiting for you");
  return count > 0 && h("a", { class: `count ${noun}s`, href: "#/", key: noun }, words, unseen);
}

/**
 * @param {string} href
 * @param {string} words
 */
function link(href, words) {
  return h("a", { href, key: href, "aria-current": location.hash.startsWith(href) ? "page" : null }, words);
}
