/** The account page: signing in, notices, time off, and managing the password, name, tokens and data. */

/** @import { PageContext } from "../shell/types.js" */

import { deleteButton, exportButton } from "../account/data.js";
import { emailSettings } from "../account/email.js";
import { resetPage, unsubscribePage } from "../account/mail-links.js";
import { password, programSetting, renaming, themeChooser } from "../account/profile.js";
import { pushSettings } from "../account/push.js";
import { accountPage, advice, section } from "../account/sections.js";
import { timeOff } from "../account/time-off.js";
import { devices, forgetPlayer, newToken } from "../account/tokens.js";
import { webhookSettings } from "../account/webhooks.js";
import { getAll } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { actionButton } from "../shell/forms.js";
import { forgotPassword } from "../shell/password-reset.js";
import { nameForm, passwordForm, refreshPlayer, tokenForm } from "../shell/sign-in.js";
import { refreshPage, setTitle } from "../shell/site.js";
import { me } from "../shell/storage.js";

/** @param {PageContext} context */
export async function page({ query, signal }) {
  const [reset, unsubscribe] = [query.get("reset"), query.get("unsubscribe")];
  if (reset) return resetPage(reset);
  if (unsubscribe) return unsubscribePage(unsubscribe);
  if (!me()) return signingIn();
  setTitle("Account");
  const player = /** @type {Awaited<ReturnType<refreshPlayer>> & {created_at: string, bot: boolean}} */ (
    await refreshPlayer(signal)
  );
  if (player.scope === "play") return playOnly(signal);
  const [tokens, away, ...channels] = await Promise.all([
    getAll("/me/tokens", {}, signal),
    timeOff(signal),
    pushSettings(signal),
    emailSettings(signal),
    webhookSettings(signal),
  ]);
  return accountPage(
    "Account",
    section(
      "Notices",
      advice("Be told of your turns, near deadlines, invitations, starts, results and rulings."),
      h("div", { class: "channels" }, channels),
    ),
    away,
    section("Play on another device", password(player.name, player.has_password)),
    section("Signed in", devices(tokens, player)),
    section("Name and look", renaming(player.name), themeChooser()),
    section("A token for a bot", newToken()),
    section("A program's account", programSetting(player.bot)),
    section("Your data", h("div", { class: "row" }, exportButton(), deleteButton())),
  );
}

/** @param {AbortSignal} signal */
async function playOnly(signal) {
  const signOut = actionButton("Sign out", () => forgetPlayer().then(refreshPage));
  return accountPage(
    "Account",
    section(
      "Signed in",
      advice("This browser's token can only play. To manage the account, sign out and use your password."),
      h("div", { class: "row" }, exportButton(), signOut),
    ),
    await timeOff(signal),
    section("Look", themeChooser()),
  );
}

function signingIn() {
  setTitle("Sign in");
  return accountPage(
    "Sign in",
    section(
      "Played before?",
      advice("If you have no password yet, set one on the device where you chose your name."),
      passwordForm(goHome),
      forgotPassword(),
      h("details", { class: "more" }, h("summary", {}, "I have a token instead"), tokenForm(goHome)),
    ),
    section("New here?", nameForm(goHome)),
  );
}

function goHome() {
  location.hash = "/";
}
