/** The account page: signing in, and managing the password, name, tokens and data. */

/** @import { Child } from "../shell/dom.js" */
/** @import { PageContext } from "../shell/types.js" */

import { call, get, getAll } from "../shell/api.js";
import { confirmed, openDialog } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { actionButton, download, field, form, select } from "../shell/forms.js";
import { notify } from "../shell/notices.js";
import { nameForm, passwordForm, refreshPlayer, tokenForm } from "../shell/sign-in.js";
import { applyTheme, refreshPage, setTitle } from "../shell/site.js";
import { me, readStored, writeStored } from "../shell/storage.js";
import { moment } from "../shell/time.js";

/** @typedef {{id: string, label: string, scope: string, created_at: string, current: boolean}} Token */

const THEMES = [
  ["system", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
];

const SCOPES = [
  ["play", "Play only"],
  ["account", "Everything that you can"],
];

/** @param {PageContext} context */
export async function page({ signal }) {
  if (!me()) return signingIn();
  setTitle("Account");
  const player = await refreshPlayer(signal);
  if (player.scope === "play") return playOnly();
  const tokens = await getAll("/me/tokens", {}, signal);
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "Account"),
    section("Play on another device", password(player.name, player.has_password)),
    section(
      "Signed in",
      h(
        "ul",
        { class: "rows" },
        tokens.map((token) => device(token, player.has_password)),
      ),
    ),
    section("A token for a bot", newToken()),
    section("Name and look", renaming(player.name), themeChooser()),
    section(
      "Your data",
      h("div", { class: "row" }, exporting(), actionButton("Delete my account", deleteAccount, { class: "danger" })),
    ),
  );
}

function playOnly() {
  async function signOut() {
    writeStored("player", null);
    refreshPage();
  }
  const advice = "This browser's token can only play. To manage the account, sign out and use your password.";
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "Account"),
    section(
      "Signed in",
      h("p", { class: "muted" }, advice),
      h("div", { class: "row" }, exporting(), actionButton("Sign out", signOut)),
    ),
    section("Look", themeChooser()),
  );
}

function exporting() {
  return actionButton("Download my records", async () => download("kifu-records.json", await get("/me/records")));
}

function newToken() {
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

function signingIn() {
  setTitle("Sign in");
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "Sign in"),
    section(
      "Played before?",
      h("p", { class: "muted" }, "If you have no password yet, set one on the device where you chose your name."),
      passwordForm(goHome),
      h("details", { class: "more" }, h("summary", {}, "I have a token instead"), tokenForm(goHome)),
    ),
    section("New here?", nameForm(goHome)),
  );
}

function goHome() {
  location.hash = "/";
}

/**
 * @param {string} title
 * @param {...Child} contents
 */
function section(title, ...contents) {
  return h("section", { class: "panel stack" }, h("h2", {}, title), ...contents);
}

/** @param {string} done */
function changing(done) {
  return async (/** @type {Record<string, string>} */ body) => {
    await call("PATCH", "/me", { body });
    notify(done);
    refreshPage();
  };
}

/**
 * @param {string} name
 * @param {boolean} isSet
 */
function password(name, isSet) {
  const secret = { type: "password", required: true };
  const advice = isSet
    ? "Sign in there with your name and password. Changing the password signs every other device out."
    : "Set a password, and sign in there with it. Without one, clearing this browser's data loses the account.";
  return form(
    changing("Your password is set."),
    h("p", { class: "muted" }, advice),
    h("input", { hidden: true, autocomplete: "username", value: name }),
    isSet &&
      field("Current password", h("input", { ...secret, name: "current_password", autocomplete: "current-password" })),
    field(
      "New password",
      h("input", { ...secret, name: "password", minlength: 8, autocomplete: "new-password" }),
      "At least 8 characters.",
    ),
    h("div", {}, h("button", { class: "primary" }, isSet ? "Change password" : "Set password")),
  );
}

/** @param {string} value */
function renaming(value) {
  const name = field("Name", h("input", { name: "name", value, required: true, dir: "auto" }));
  return form(
    changing("Your name is changed. The old one is held for you for 30 days."),
    h("div", { class: "inline" }, name, h("button", {}, "Rename")),
  );
}

function themeChooser() {
  const onchange = () => {
    writeStored("theme", themes.value);
    applyTheme();
  };
  const themes = select({ onchange }, THEMES, readStored("theme"));
  return field("Theme", themes);
}

/**
 * @param {Token} token
 * @param {boolean} hasPassword
 */
function device({ id, label, scope, created_at, current }, hasPassword) {
  async function signOut() {
    const warning = "You have no password, so you could never sign in to this account again.";
    if (current && !hasPassword && !(await confirmed("Sign out for good?", warning, "Sign out"))) return;
    await call("DELETE", `/me/tokens/${id}`);
    if (current) writeStored("player", null);
    refreshPage();
  }
  return h(
    "li",
    {},
    h(
      "span",
      { class: "grow lines" },
      h("b", {}, current ? "This browser" : label || "Another device"),
      h("small", { class: "muted" }, scope === "play" ? "Play only, since " : "Since ", moment(created_at)),
    ),
    actionButton(current ? "Sign out" : "Revoke", signOut),
  );
}

async function deleteAccount() {
  const consequence = "Your running games are resigned, and your name and words are erased. This cannot be undone.";
  if (!(await confirmed("Delete your account?", consequence, "Delete it"))) return;
  await call("DELETE", "/me");
  writeStored("player", null);
  goHome();
}
