/** The pages that links in e-mail lead to: choosing a new password, and unsubscribing. */

import { call } from "../shell/api.js";
import { deviceName } from "../shell/device.js";
import { h } from "../shell/dom.js";
import { form } from "../shell/forms.js";
import { notify } from "../shell/notices.js";
import { forgotPassword } from "../shell/password-reset.js";
import { refreshPlayer } from "../shell/sign-in.js";
import { setTitle } from "../shell/site.js";
import { writeStored } from "../shell/storage.js";
import { newPasswordField } from "./profile.js";
import { accountPage, advice, section } from "./sections.js";

/** @param {string} code */
export function resetPage(code) {
  setTitle("Reset your password");
  /** @param {Record<string, string>} typed */
  async function reset({ password }) {
    const body = { code, password, label: deviceName() };
    const { id, name, token } = await call("POST", "/password-resets/confirm", { body });
    writeStored("player", { id, name, token });
    await refreshPlayer();
    notify(`Your password is set, and you are signed in as ${name}.`);
    location.replace("#/");
  }
  const choosing = form(
    reset,
    advice("Every other device and bot is signed out."),
    newPasswordField(),
    h("div", {}, h("button", { class: "primary" }, "Set it and sign in")),
  );
  return accountPage("Reset your password", section("Choose a new one", choosing, forgotPassword()));
}

/** @param {string} token */
export function unsubscribePage(token) {
  setTitle("Unsubscribe");
  const asking = form(
    async () => {
      await call("POST", "/email/unsubscribe", { body: { token } });
      const done = "You will get no more e-mail about your games. Your account page can turn it on again.";
      asking.replaceWith(h("p", { role: "status" }, done));
    },
    advice("Your games go on, and their clocks still run."),
    h("div", {}, h("button", { class: "primary" }, "Unsubscribe")),
  );
  return accountPage("Unsubscribe", section("Stop e-mail about your games?", asking));
}
