/** The log of operators' acts. */

import { h } from "../shell/dom.js";
import { briefMoment } from "../shell/time.js";
import { pagedList } from "./paged-list.js";

/**
 * @typedef {{
 *   at: string, act: string, operator_name: string | null, console_user: string | null, name: string | null,
 *   table: string | null, until: string | null, reason: string | null, detail: string | null
 * }} LoggedAct
 */

/** @type {Record<string, string>} Each is followed by the player's name, if the act has one. */
const DONE = {
  remove_line: "Removed a message by",
  mute: "Muted",
  unmute: "Unmuted",
  suspend: "Suspended",
  unsuspend: "Lifted the suspension of",
  rename: "Renamed",
  rename_tournament: "Renamed a tournament of",
  void: "Voided a game",
  rule: "Ruled on a dispute",
  close_report: "Closed a report about",
  issue_token: "Issued a token for",
  add_player: "Added",
  delete_player: "Deleted",
  grant_operator: "Made an operator of",
  revoke_operator: "Took the operator's role from",
};

/** @param {AbortSignal} signal */
export function logList(signal) {
  return pagedList("/moderation/log", {}, logRow, signal);
}

/** @param {LoggedAct} entry */
function logRow({ at, act, operator_name, console_user, name, table, until, reason, detail }) {
  const who = [operator_name, console_user && `${console_user} at the console`].filter(Boolean).join(", ");
  return [
    h(
      "p",
      {},
      h("b", {}, DONE[act], name && [" ", h("bdi", {}, name)]),
      detail && [act.startsWith("rename") ? ", formerly " : ": ", h("bdi", {}, detail)],
      until && [" until ", briefMoment(until)],
    ),
    h("small", { class: "muted" }, "By ", h("bdi", {}, who || "the console"), " · ", briefMoment(at)),
    reason
      ? h("blockquote", { class: "written", dir: "auto" }, reason)
      : h("small", { class: "muted" }, "No reason was given, or it was erased."),
    table && h("div", {}, h("a", { class: "button", href: `#/tables/${table}` }, "See the table")),
  ];
}
