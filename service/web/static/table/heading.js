/** The header shared by the table, replay and audit pages, and the rules dialog. */

/** @import { Child } from "../shell/dom.js" */
/** @import { Game, View } from "../shell/types.js" */

import { openDialog } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { tabs } from "../shell/tabs.js";
import { termsOf, timeLimitWords } from "../shell/terms.js";
import { isOver } from "./live.js";

/**
 * @param {string} title
 * @param {View} view
 * @param {"" | "/replay" | "/audit"} here
 * @param {...Child} controls
 */
export function heading(title, view, here, ...controls) {
  const table = `#/tables/${view.id}`;
  const pages = [
    [table, "Table"],
    [`${table}/replay`, "Replay"],
    [`${table}/audit`, isOver(view) ? "Audit" : "Dispute"],
  ];
  const restored = view.restored_at && h("span", { class: "tag warn" }, "Restored from a backup");
  const tournament =
    view.tournament &&
    h("a", { class: "tag", href: `#/tournaments/${view.tournament}`, key: "tournament" }, "Tournament");
  // On a phone the header is one line, with the controls marked `.always`, until this button opens it.
  const more = h("button", { class: "unfold", key: "more", "aria-expanded": false, onclick: toggle }, "More");
  function toggle() {
    more.ariaExpanded = `${more.ariaExpanded === "false"}`;
  }
  return h(
    "header",
    { class: "heading table-heading" },
    h(
      "div",
      { class: "grow" },
      h("h1", {}, title),
      h("small", { class: "muted" }, termsOf(view, timeLimitWords)),
      tournament && [" ", tournament],
      restored,
    ),
    view.status !== "waiting" && tabs("This table", pages, table + here),
    h("div", { class: "row" }, ...controls, more),
  );
}

/**
 * @param {string} title
 * @param {Game} game
 */
export function showRules(title, game) {
  openDialog(`How to play ${title}`, h("div", { class: "prose" }, game.rules()));
}
