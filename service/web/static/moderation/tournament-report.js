/** The button with which to report a tournament's name. */

/** @import { Tournament } from "../tournament/types.js" */

import { openDialog } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { form } from "../shell/forms.js";
import { me } from "../shell/storage.js";
import { reasonField, sendReport } from "./player-menu.js";

/**
 * It is left out for a visitor who is not signed in, and for the organiser.
 * @param {Tournament} tournament
 */
export function reportTournamentButton({ id, name, organiser }) {
  if (!me() || organiser === me()?.id) return null;
  const props = { class: "quiet player-menu", key: "report", "aria-label": "Report this tournament's name" };
  return h("button", { ...props, type: "button", onclick: () => openReport(id, name) });
}

/**
 * @param {string} tournament
 * @param {string} name
 */
function openReport(tournament, name) {
  /** @param {Record<string, string>} typed */
  async function report({ reason }) {
    await sendReport({ tournament }, reason);
    dialog.close();
  }

  const dialog = openDialog(
    "Report this tournament's name",
    h("blockquote", { class: "written", dir: "auto" }, name),
    form(report, reasonField(), h("div", {}, h("button", {}, "Report"))),
  );
  dialog.classList.add("moderation");
}
