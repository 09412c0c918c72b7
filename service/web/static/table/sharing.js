/** Draws the link for sharing a table or a tournament. The link never contains a token. */

import { h } from "../shell/dom.js";
import { actionButton, field } from "../shell/forms.js";

/** @type {Record<string, string>} */
const WHO_MAY = {
  public: "Anyone can watch, and take an open seat. The table is also in the lobby.",
  unlisted: "Whoever has the link can watch, and take an open seat.",
  private: "Only the invited players can open it.",
};

/** @param {import("../shell/types.js").Table} table */
export function shareLink({ id, visibility }) {
  return linkToShare("Link to this table", `/tables/${id}`, WHO_MAY[visibility]);
}

/**
 * @param {string} label
 * @param {string} address
 * @param {string} whoMay
 */
export function linkToShare(label, address, whoMay) {
  const link = h("input", { readonly: true, key: "link", value: `${location.origin}/#${address}` });
  const hint = h("p", { class: "muted", role: "status" }, whoMay);
  async function copy() {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      hint.textContent = `Copied. ${whoMay}`;
    } catch {
      hint.textContent = "This browser does not let the page copy. The link is selected for you.";
    }
  }
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "inline" }, field(label, link), actionButton("Copy", copy)),
    hint,
  );
}
