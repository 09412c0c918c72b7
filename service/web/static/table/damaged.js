/** The page of a table that the server cannot read, from which its players can still file a dispute. */

import { call } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { field, form } from "../shell/forms.js";
import { savedEvidence } from "../shell/receipts.js";
import { me } from "../shell/storage.js";

const MOST_RECEIPTS = 100;

/** @param {string} id */
export function damagedTable(id) {
  const filing = form(
    async ({ reason }, element) => {
      const receipts = (await savedEvidence(id)).receipts.slice(-MOST_RECEIPTS);
      await call("POST", `/tables/${id}/disputes`, { body: { reason, receipts } });
      element.replaceWith(h("p", { role: "status" }, "Your dispute is filed, and the operator will rule on it."));
    },
    field(
      "What went wrong?",
      h("textarea", { name: "reason", required: true, rows: 3, dir: "auto" }),
      "The receipts that this device kept are sent with it.",
    ),
    h("div", {}, h("button", { class: "primary" }, "File the dispute")),
  );
  return h(
    "section",
    { class: "panel stack narrow" },
    h("h1", {}, "This table is damaged"),
    h(
      "p",
      {},
      "Some of what the server stored was changed or lost, so the game cannot be shown. ",
      h("a", { href: `#/tables/${id}/audit` }, "The audit"),
      " says where. If you played here, you can dispute it.",
    ),
    me() ? filing : h("a", { href: "#/account" }, "Sign in to dispute it"),
  );
}
