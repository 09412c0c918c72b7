/** The page of a table that the server cannot read, from which its players can still file a dispute. */

import { disputesAtDamaged } from "../audit/disputes.js";
import { h } from "../shell/dom.js";
import { signInLink } from "../shell/navigation.js";
import { me } from "../shell/storage.js";

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function damagedTable(id, signal) {
  return h(
    "div",
    { class: "stack narrow" },
    h("h1", {}, "This table is damaged"),
    h(
      "p",
      {},
      "Some of what the server stored was changed or lost, so the game cannot be shown. ",
      h("a", { href: `#/tables/${id}/audit` }, "The audit"),
      " says where. If you played here, you can dispute it.",
    ),
    me()
      ? await disputesAtDamaged({ id: id.toLowerCase(), you: null }, signal)
      : h("a", { href: signInLink() }, "Sign in to dispute it"),
  );
}
