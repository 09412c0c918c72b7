/** Downloading a player's records, and deleting their account. */

import { call, get } from "../shell/api.js";
import { confirmed } from "../shell/dialogs.js";
import { actionButton, download } from "../shell/forms.js";
import { notify } from "../shell/notices.js";
import { forgetPlayer } from "./tokens.js";

export function exportButton() {
  return actionButton("Download my records", async () => {
    const records = await get("/me/records");
    if (records.length) download("kifu-records.json", records);
    else notify("There are no records yet. A game has one once it is over.");
  });
}

export function deleteButton() {
  async function deleteAccount() {
    const consequence =
      "Your running games are resigned, and your name, e-mail address and words are erased. This cannot be undone.";
    if (!(await confirmed("Delete your account?", consequence, "Delete it"))) return;
    await call("DELETE", "/me");
    await forgetPlayer();
    location.hash = "/";
  }
  return actionButton("Delete my account", deleteAccount, { class: "danger" });
}
