/** Choosing a name, and signing in. */

/** @import { Player } from "./memory.js" */

import { call, get, newKey } from "./api.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { field, form } from "./forms.js";
import { me, recall, remember } from "./memory.js";
import { showNavigation } from "./site.js";

/** @param {() => void} then */
export function nameForm(then) {
  const name = h("input", { name: "name", required: true, autocomplete: "nickname", dir: "auto" });
  return form(
    async (body) => {
      // Kept until the answer comes, so that the same name gets the same account after a reload too.
      const pending = recall("sign-up");
      const key = pending?.name === body.name ? pending.key : newKey();
      remember("sign-up", { name: body.name, key });
      const signingUp = call("POST", "/players", { body, headers: { "Idempotency-Key": key } });
      become(await signingUp.finally(() => remember("sign-up", null)));
      then();
    },
    h("div", { class: "inline" }, field("Choose a name", name), h("button", { class: "primary" }, "Start")),
  );
}

/** @param {() => void} then */
export function passwordForm(then) {
  return form(
    async (typed) => {
      become(await call("POST", "/tokens", { body: { ...typed, label: "Web browser" } }));
      await refreshPlayer();
      then();
    },
    field("Name", h("input", { name: "name", required: true, autocomplete: "username", dir: "auto" })),
    field(
      "Password",
      h("input", { name: "password", type: "password", required: true, autocomplete: "current-password" }),
    ),
    h("div", {}, h("button", { class: "primary" }, "Sign in")),
  );
}

/**
 * For an account that the operator made, or that a script signed up.
 * @param {() => void} then
 */
export function tokenForm(then) {
  const pasted = h("input", { name: "token", type: "password", required: true, pattern: "\\s*[!-~]+\\s*" });
  return form(
    async (typed) => {
      const token = typed.token.trim();
      become({ ...(await call("GET", "/me", { headers: { Authorization: `Bearer ${token}` } })), token });
      then();
    },
    h("div", { class: "inline" }, field("Token", pasted), h("button", {}, "Use it")),
  );
}

/**
 * The player, after asking for a name if there is none. Closing the dialog abandons whatever was being done.
 * @returns {Promise<Player>}
 */
export async function introduced() {
  if (!me()) {
    const close = () => dialog.close();
    const returning = h("details", { class: "more" }, h("summary", {}, "I have played before"), passwordForm(close));
    const dialog = openDialog("Who is playing?", nameForm(close), returning);
    dialog.querySelector("input")?.focus();
    await new Promise((resolve) => dialog.addEventListener("close", resolve));
  }
  const player = me();
  if (!player) throw new DOMException("No name was given.", "AbortError");
  return player;
}

/**
 * A name can be changed on another device, and an operator can be appointed at any time.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Player & {has_password: boolean}>}
 */
export async function refreshPlayer(signal) {
  const token = me()?.token;
  const player = { ...(await get("/me", {}, signal)), token };
  if (token === me()?.token) become(player);
  return player;
}

/** @param {Player} player */
function become({ id, name, token, operator = false, scope = "account" }) {
  remember("player", { id, name, token, scope, operator: operator && scope === "account" });
  showNavigation();
}
