/** The forms for signing up and signing in, and the stored player. */

/** @import { Player } from "./storage.js" */

import { randomHex } from "../audit/hashing.js";
import { call, get, Refusal } from "./api.js";
import { followMyTables } from "./changes.js";
import { deviceName } from "./device.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { field, form } from "./forms.js";
import { addressAfterSignIn, goTo, pageSignal } from "./navigation.js";
import { forgotPassword } from "./password-reset.js";
import { refreshPage, showNavigation } from "./site.js";
import { me, readStored, writeStored } from "./storage.js";

/** @param {() => void} then */
export function nameForm(then) {
  const name = h("input", { name: "name", required: true, autocomplete: "nickname", dir: "auto" });
  return signInForm(
    then,
    async (body) => {
      // The key is stored until the response arrives, so that a retry after a reload gets the same account.
      const pending = readStored("sign-up");
      const key = pending?.name === body.name ? pending.key : randomHex();
      writeStored("sign-up", { name: body.name, key });
      const signingUp = call("POST", "/players", { body, headers: { "Idempotency-Key": key } });
      storePlayer(await signingUp.finally(() => writeStored("sign-up", null)));
    },
    h("div", { class: "inline" }, field("Choose a name", name), h("button", { class: "primary" }, "Start")),
  );
}

/** @param {() => void} then */
export function passwordForm(then) {
  const name = h("input", { name: "name", required: true, autocomplete: "username", dir: "auto" });
  return signInForm(
    then,
    async (typed) => {
      const tokenFor = (/** @type {string} */ name) =>
        call("POST", "/tokens", { body: { ...typed, name, label: deviceName() } });
      const player = await tokenFor(typed.name).catch((error) => {
        // The "@" that the form dropped may be part of the name.
        if (error instanceof Refusal && error.status === 401 && name.value.trim() !== typed.name)
          return tokenFor(name.value);
        throw error;
      });
      storePlayer(player);
      await refreshPlayer();
    },
    field("Name", name),
    field(
      "Password",
      h("input", { name: "password", type: "password", required: true, autocomplete: "current-password" }),
    ),
    h("div", {}, h("button", { class: "primary" }, "Sign in")),
  );
}

/**
 * The form for signing in with a token, for an account that the operator or a script created.
 * @param {() => void} then
 */
export function tokenForm(then) {
  const pasted = h("input", { name: "token", type: "password", required: true, pattern: "\\s*[!-~]+\\s*" });
  return signInForm(
    then,
    async (typed) => {
      const token = typed.token.trim();
      storePlayer({ ...(await call("GET", "/me", { headers: { Authorization: `Bearer ${token}` } })), token });
    },
    h("div", { class: "inline" }, field("Token", pasted), h("button", {}, "Use it")),
  );
}

/**
 * Returns the signed-in player, first asking for a name if there is none. Closing the dialog throws an `AbortError`.
 * @param {{returning?: boolean}} [options] `returning` asks only for the password of an account that exists.
 * @returns {Promise<Player>}
 */
export async function requirePlayer({ returning = false } = {}) {
  if (!me()) {
    const close = () => dialog.close();
    const before = h(
      "details",
      { class: "more" },
      h("summary", {}, "I have played before"),
      passwordForm(close),
      forgotPassword(),
    );
    const dialog = returning
      ? openDialog("Sign in", passwordForm(close), forgotPassword())
      : openDialog("Who is playing?", nameForm(close), before);
    dialog.querySelector("input")?.focus();
    await new Promise((resolve) => dialog.addEventListener("close", resolve));
  }
  const player = me();
  if (!player) throw new DOMException("No name was given.", "AbortError");
  return player;
}

/**
 * Fetches and stores the player, whose name or operator status may have been changed elsewhere.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Player & {has_password: boolean}>}
 */
export async function refreshPlayer(signal) {
  const token = me()?.token;
  const player = { ...(await get("/me", {}, signal)), token };
  if (token === me()?.token) storePlayer(player);
  return player;
}

/**
 * A form that signs in, and then returns to the page that sent the player here or else calls `then`.
 * @param {() => void} then
 * @param {(typed: Record<string, string>) => Promise<void>} signIn
 * @param {...import("./dom.js").Child} contents
 */
function signInForm(then, signIn, ...contents) {
  return form(
    async (typed) => {
      const [signal, next] = [pageSignal(), addressAfterSignIn()];
      await signIn(typed);
      if (signal.aborted) refreshPage();
      else if (next) goTo(next, signal);
      else then();
    },
    ...contents,
  );
}

/** @param {Player} player */
function storePlayer({ id, name, token, operator = false, scope = "account" }) {
  writeStored("player", { id, name, token, scope, operator: operator && scope === "account" });
  showNavigation();
  followMyTables();
}
