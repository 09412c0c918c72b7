/** The password, the name, the theme, and the mark of a program's account. */

import { call } from "../shell/api.js";
import { confirmed } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { actionButton, field, form, select } from "../shell/forms.js";
import { notify } from "../shell/notices.js";
import { applyTheme, refreshPage } from "../shell/site.js";
import { readStored, writeStored } from "../shell/storage.js";
import { advice } from "./sections.js";

const THEMES = [
  ["system", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
];

/**
 * @param {string} name
 * @param {boolean} isSet
 */
export function password(name, isSet) {
  const current = { type: "password", required: true, name: "current_password", autocomplete: "current-password" };
  return form(
    changing("Your password is set."),
    advice(
      isSet
        ? "Sign in there with your name and password. Changing the password signs every other device out."
        : "Set a password, and sign in there with it. Without one, clearing this browser's data loses the account.",
    ),
    h("input", { hidden: true, autocomplete: "username", value: name }),
    isSet && field("Current password", h("input", current)),
    newPasswordField(),
    h("div", {}, h("button", { class: "primary" }, isSet ? "Change password" : "Set password")),
  );
}

export function newPasswordField() {
  const chosen = { type: "password", required: true, name: "password", minlength: 8, autocomplete: "new-password" };
  return field("New password", h("input", chosen), "At least 8 characters.");
}

/** @param {string} value */
export function renaming(value) {
  const name = field("Name", h("input", { name: "name", value, required: true, dir: "auto" }));
  return form(
    changing("Your name is changed. The old one is held for you for 30 days."),
    h("div", { class: "inline" }, name, h("button", {}, "Rename")),
  );
}

export function themeChooser() {
  const onchange = () => {
    writeStored("theme", themes.value);
    applyTheme();
  };
  const themes = select({ onchange }, THEMES, readStored("theme"));
  return field("Theme", themes);
}

/** @param {boolean} isMarked */
export function programSetting(isMarked) {
  if (isMarked) return h("p", {}, "This account is marked as a program's, which others see beside its name.");
  async function mark() {
    const consequence = "Everyone will see it as a bot, at its tables and on the leaderboards. This cannot be undone.";
    if (await confirmed("Mark this account as a program's?", consequence, "Mark it for good"))
      await changing("This account is now marked as a program's.")({ bot: true });
  }
  return [
    advice(
      "If a program chooses this account's moves, say so, so that people know whom they play. It cannot be undone.",
    ),
    h("div", {}, actionButton("Mark this account as a program's", mark)),
  ];
}

/** @param {string} done */
function changing(done) {
  return async (/** @type {Record<string, unknown>} */ body) => {
    await call("PATCH", "/me", { body });
    notify(done);
    refreshPage();
  };
}
