/** The devices and bots that are signed in, and making a token for another. */

import { call } from "../shell/api.js";
import { deviceName } from "../shell/device.js";
import { confirmed, openDialog } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { actionButton, field, form, select } from "../shell/forms.js";
import { forgetPush } from "../shell/push.js";
import { refreshPage } from "../shell/site.js";
import { writeStored } from "../shell/storage.js";
import { moment } from "../shell/time.js";

/** @typedef {{id: string, label: string, scope: string, created_at: string, current: boolean}} Token */
/** @typedef {{has_password: boolean, created_at: string}} Owner */

const SCOPES = [
  ["play", "Play only"],
  ["account", "Everything that you can"],
];

// An account's first token is made with it, and has no label.
const WITH_THE_ACCOUNT = 1000;

/**
 * @param {Token[]} tokens
 * @param {Owner} owner
 */
export function devices(tokens, owner) {
  return h(
    "ul",
    { class: "rows" },
    tokens.map((token) => device(token, owner)),
  );
}

export function newToken() {
  /** @param {Record<string, string>} body */
  async function make(body) {
    const { token } = await call("POST", "/me/tokens", { body });
    const shown = h("input", { readonly: true, value: token });
    const dialog = openDialog("Your new token", field("Token", shown, "Copy it now. It is shown this once."));
    dialog.addEventListener("close", refreshPage);
    shown.select();
  }
  return form(
    make,
    field("What it is for", h("input", { name: "label", required: true, maxlength: 80, dir: "auto" })),
    field(
      "What it can do",
      select({ name: "scope" }, SCOPES),
      "A token that only plays can read, move, chat and file disputes. It cannot change or delete your account.",
    ),
    h("div", {}, h("button", {}, "Make a token")),
  );
}

/** Signs this browser out, with no word to the server. */
export async function forgetPlayer() {
  writeStored("player", null);
  await forgetPush();
}

/**
 * @param {Token} token
 * @param {Owner} owner
 */
function device(token, owner) {
  const { id, scope, created_at, current } = token;
  async function signOut() {
    const warning = "You have no password. Unless you have confirmed an e-mail address, you can never sign in again.";
    if (current && !owner.has_password && !(await confirmed("Sign out for good?", warning, "Sign out"))) return;
    await call("DELETE", `/me/tokens/${id}`);
    if (current) await forgetPlayer();
    refreshPage();
  }
  return h(
    "li",
    {},
    h(
      "span",
      { class: "grow lines" },
      h("b", {}, nameOf(token, owner)),
      h("small", { class: "muted" }, scope === "play" ? "Play only, since " : "Since ", moment(created_at)),
    ),
    actionButton(current ? "Sign out" : "Revoke", signOut, { key: id }),
  );
}

/**
 * @param {Token} token
 * @param {Owner} owner
 */
function nameOf({ label, created_at, current }, owner) {
  if (current) return `This browser (${deviceName()})`;
  const isFirst = Date.parse(created_at) - Date.parse(owner.created_at) < WITH_THE_ACCOUNT;
  return label || (isFirst ? "The device where you signed up" : "Another device");
}
