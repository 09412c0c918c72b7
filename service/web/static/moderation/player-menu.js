/** The button beside another player's name or chat line, with which to block or report them. */

import { call } from "../shell/api.js";
import { openDialog } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { actionButton, field, form } from "../shell/forms.js";
import { notify } from "../shell/notices.js";
import { me } from "../shell/storage.js";

/** @typedef {{player: string, name: string}} Other */
/** @typedef {{table: string, line: number, text: string}} Said */

export const BLOCK_EFFECT =
  "A blocked player cannot invite you or sit at a waiting table with you, and you do not see their chat. Games that have started go on.";
const REPORT_EFFECT = "The operators read your report. The player is not told who sent it.";

/**
 * It is left out for a spectator, and beside the player's own name.
 * @param {Other} other
 * @param {{key: string, said?: Said, onBlocked?: () => void}} options
 */
export function playerMenuButton(other, { key, said, onBlocked }) {
  if (!me() || other.player === me()?.id) return null;
  const props = { class: "quiet player-menu", key: `menu-${key}`, "aria-label": `Block or report ${other.name}` };
  return h("button", { ...props, type: "button", onclick: () => openMenu(other, said, onBlocked) });
}

/** @param {string} player An id or a name. */
export function block(player) {
  return call("PUT", `/me/blocks/${encodeURIComponent(player)}`);
}

/**
 * @param {{player: string} | {tournament: string} | {table: string, line: number}} subject
 * @param {string} reason
 */
export async function sendReport(subject, reason) {
  await call("POST", "/reports", { body: { ...subject, reason: reason.trim() || undefined } });
  notify("Your report has gone to the operators.");
}

export function reasonField() {
  return field("What is wrong? (optional)", h("textarea", { name: "reason", rows: 2, dir: "auto" }), REPORT_EFFECT);
}

/**
 * @param {Other} other
 * @param {Said} [said]
 * @param {() => void} [onBlocked]
 */
function openMenu({ player, name }, said, onBlocked) {
  /** @param {Record<string, string>} typed */
  async function report({ about, reason }) {
    await sendReport(said && about === "line" ? { table: said.table, line: said.line } : { player }, reason);
    dialog.close();
  }

  async function blockThem() {
    await block(player).finally(() => dialog.close());
    notify(`You have blocked ${name}. You can undo that under “Block or report”.`);
    onBlocked?.();
  }

  const choice = (/** @type {string} */ value, /** @type {string} */ words) =>
    h(
      "label",
      { class: "about" },
      h("input", { type: "radio", name: "about", value, checked: value === "line" }),
      words,
    );
  const dialog = openDialog(
    `Block or report ${name}`,
    said && h("blockquote", { class: "written", dir: "auto" }, said.text),
    form(
      report,
      said && h("div", { class: "row" }, choice("line", "This message"), choice("name", "Their name")),
      reasonField(),
      h("div", {}, h("button", {}, said ? "Report" : "Report their name")),
    ),
    h("p", { class: "muted" }, BLOCK_EFFECT),
    h("div", {}, actionButton("Block", blockThem, { class: "danger" })),
  );
  dialog.classList.add("moderation");
}
