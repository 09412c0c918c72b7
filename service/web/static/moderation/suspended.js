/** The page for a player whose account is suspended, in place of any other. */

import { confirmed } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { actionButton } from "../shell/forms.js";
import { refreshPage } from "../shell/site.js";
import { writeStored } from "../shell/storage.js";

/** @param {string} explanation */
export function suspendedPage(explanation) {
  return h(
    "section",
    { class: "panel stack narrow" },
    h("h1", {}, "Your account is suspended"),
    h("p", { class: "written", dir: "auto" }, explanation),
    h("div", {}, actionButton("Sign out", signOut)),
  );
}

async function signOut() {
  const consequence = "When the suspension is over, you will need your password to sign in again.";
  if (!(await confirmed("Sign out?", consequence, "Sign out"))) return;
  writeStored("player", null);
  refreshPage();
}
