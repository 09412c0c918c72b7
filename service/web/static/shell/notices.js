/** What is said over the page: a refusal, a confirmation, a lost connection. */

import { h, part } from "./dom.js";

const SHOWN_FOR = 8000;

/** @param {string} words */
export function notify(words) {
  const dismiss = h("button", { class: "quiet", "aria-label": "Dismiss", onclick: clearNotice }, "×");
  const notice = h("p", { class: "notice" }, h("span", {}, words), dismiss);
  part("#notice").replaceChildren(notice);
  setTimeout(() => notice.remove(), SHOWN_FOR);
}

export function clearNotice() {
  part("#notice").replaceChildren();
}

/** @param {boolean} connected */
export function showConnection(connected) {
  part("#connection").textContent = connected ? "" : "The server is not answering. Trying again…";
}
