/** Setting and proving an e-mail address, and switching its notices off and on. */

import { call, get } from "../shell/api.js";
import { confirmed } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { actionButton, field, form } from "../shell/forms.js";
import { notify } from "../shell/notices.js";
import { lastFailure, refreshOnceSent, testButton } from "./channel.js";
import { advice, refreshable } from "./sections.js";

/**
 * @typedef {object} Email
 * @property {string | null} address
 * @property {boolean} enabled
 * @property {string | null} last_failure
 * @property {{address: string, last_failure: string | null} | null} pending
 */

/** @typedef {() => Promise<void>} Refresh */

/** @param {AbortSignal} signal */
export async function emailSettings(signal) {
  const { email: offered } = await get("/notices", {}, signal);
  return refreshable(async (refresh) => {
    /** @type {Email} */
    const email = await get("/me/email", {}, signal);
    const heading = h("h3", {}, "By e-mail");
    if (!offered)
      return [heading, advice("This server sends no e-mail."), email.address && h("div", {}, removeButton(refresh))];
    if (!email.address && !email.pending)
      return [
        heading,
        advice("One message covers all that waits for you. The address also resets a forgotten password."),
        addressForm(refresh),
      ];
    const change = h("summary", {}, email.pending ? "Send a new code, or use another address" : "Use another address");
    return [
      heading,
      email.address && proved(email, refresh),
      email.pending && codeForm(email.pending, refresh),
      h("details", { class: "more" }, change, addressForm(refresh, email.pending?.address)),
    ];
  });
}

/**
 * @param {Refresh} refresh
 * @param {string} [value]
 */
function addressForm(refresh, value) {
  const typing = { inputmode: "email", autocomplete: "email", autocapitalize: "none", spellcheck: "false" };
  const address = h("input", { name: "address", value, required: true, ...typing });
  return form(
    async (body) => {
      await call("PUT", "/me/email", { body });
      await refresh();
      /** @type {HTMLElement | null} */ (document.querySelector("[name=code]"))?.focus();
      refreshOnceSent(refresh);
    },
    h("div", { class: "inline" }, field("E-mail address", address), h("button", {}, "Send a code")),
  );
}

/**
 * @param {NonNullable<Email["pending"]>} pending
 * @param {Refresh} refresh
 */
function codeForm(pending, refresh) {
  const typing = { inputmode: "numeric", autocomplete: "one-time-code" };
  const code = h("input", { name: "code", key: "code", required: true, ...typing });
  return form(
    async (body) => {
      await call("POST", "/me/email/confirm", { body });
      notify("Your address is confirmed.");
      await refresh();
    },
    h("p", {}, "A code is on its way to ", h("b", {}, pending.address), ". It works for an hour."),
    lastFailure(pending),
    h("div", { class: "inline" }, field("Code", code), h("button", { class: "primary" }, "Confirm")),
  );
}

/**
 * @param {Email} email
 * @param {Refresh} refresh
 */
function proved(email, refresh) {
  const { address, enabled } = email;
  const toggle = () => call("PATCH", "/me/email", { body: { enabled: !enabled } }).then(refresh);
  return [
    enabled
      ? h("p", {}, "Notices go to ", h("b", {}, address), ".")
      : h("p", {}, "Notices to ", h("b", {}, address), " are off. It still resets your password."),
    lastFailure(email),
    h(
      "div",
      { class: "row" },
      enabled && testButton("/me/email", "by e-mail", refresh),
      actionButton(enabled ? "Turn e-mail off" : "Turn e-mail on", toggle, { key: "email" }),
      removeButton(refresh),
    ),
  ];
}

/** @param {Refresh} refresh */
function removeButton(refresh) {
  return actionButton("Remove the address", async () => {
    const consequence = "You will get no more e-mail, and cannot reset your password with it.";
    if (await confirmed("Remove your address?", consequence, "Remove it"))
      await call("DELETE", "/me/email").then(refresh);
  });
}
