/** Messages displayed over the page: refusals, confirmations, a lost connection and a missing game. */

import { h, pageElement } from "./dom.js";

/** How many milliseconds a message may cover a part of the page. */
export const SHOWN_FOR = 8000;

/** @param {string} words */
export function notify(words) {
  const notice = h("p", { class: "notice" }, h("span", {}, words), dismissButton(clearNotice));
  pageElement("#notice").replaceChildren(notice);
  setTimeout(() => notice.remove(), SHOWN_FOR);
}

export function clearNotice() {
  pageElement("#notice").replaceChildren();
}

/**
 * @param {() => void} onclick
 * @param {string} [key]
 */
export function dismissButton(onclick, key) {
  return h("button", { class: "quiet", key, "aria-label": "Dismiss", onclick }, "×");
}

/** @param {boolean} connected */
export function showConnection(connected) {
  pageElement("#connection").textContent = connected ? "" : "The server is not answering. Trying again…";
}

/** @type {Set<symbol>} */
const waitingForGame = new Set();

/**
 * Says that a table's game is not installed, until every request that waits for it has ended.
 * @param {symbol} request
 * @param {string | null} detail The server's explanation, or null once the request has ended.
 */
export function showGameUnavailable(request, detail) {
  const region = pageElement("#unavailable");
  if (detail === null) waitingForGame.delete(request);
  else waitingForGame.add(request);
  if (!waitingForGame.size) region.replaceChildren();
  else if (!region.hasChildNodes())
    region.append(
      h(
        "section",
        { class: "panel stack close" },
        h("h2", {}, "This game is not available just now"),
        h("p", {}, detail),
        h("p", { class: "muted" }, "This page will carry on by itself. ", h("a", { href: "#/" }, "Back to the games")),
      ),
    );
}
