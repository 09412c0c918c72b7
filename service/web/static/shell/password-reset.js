/** Asking for a mail that resets a forgotten password. */

import { call, get } from "./api.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { actionButton, field, form } from "./forms.js";

/** A button that opens the dialog. It can stand in another dialog, but not in a form. */
export function forgotPassword() {
  return h("div", {}, actionButton("I forgot my password", askForReset, { class: "as-link" }));
}

async function askForReset() {
  const { email } = await get("/notices");
  const otherwise = "ask whoever runs this server for a new token.";
  if (!email) return openDialog("Reset your password", h("p", {}, `This server sends no e-mail, so ${otherwise}`));
  const address = h("input", { name: "address", inputmode: "email", required: true, autocomplete: "email" });
  const asking = form(
    async (body) => {
      await call("POST", "/password-resets", { body });
      const sent = "If an account has that address, a link is on its way to it. The link works for an hour.";
      const answer = h("p", { role: "status", tabindex: -1 }, sent);
      asking.replaceWith(answer);
      answer.focus();
    },
    field("E-mail address", address, `The one that you confirmed on your account page. If you have none, ${otherwise}`),
    h("div", {}, h("button", { class: "primary" }, "Send me a link")),
  );
  const dialog = openDialog("Reset your password", asking);
  address.focus();
  return dialog;
}
