/** Draws the link for sharing a table. The link never contains a token. */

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
  const link = h("input", { readonly: true, key: "link", value: `${location.origin}/#/tables/${id}` });
  const hint = h("p", { class: "muted", role: "status" }, WHO_MAY[visibility]);
  async function copy() {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      hint.textContent = `Copied. ${WHO_MAY[visibility]}`;
    } catch {
      hint.textContent = "This browser does not let the page copy. The link is selected for you.";
    }
  }
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "inline" }, field("Link to this table", link), actionButton("Copy", copy)),
    hint,
  );
}
