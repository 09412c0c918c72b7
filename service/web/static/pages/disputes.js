/** The operator's page for listing disputes and ruling on them. */

/** @import { Dispute } from "../audit/disputes.js" */
/** @import { Report } from "../audit/verdicts.js" */
/** @import { View, PageContext } from "../shell/types.js" */

import { disputeRow, inForceWords } from "../audit/disputes.js";
import { failed } from "../audit/outcomes.js";
import { call, get, getAll, report } from "../shell/api.js";
import { openDialog } from "../shell/dialogs.js";
import { h, redraw } from "../shell/dom.js";
import { actionButton, field, form, select } from "../shell/forms.js";
import { gamesOffered } from "../shell/games.js";
import { notify } from "../shell/notices.js";
import { refreshPage, setTitle } from "../shell/site.js";
import { counted } from "../shell/words.js";
import { VERDICTS } from "../table/result.js";

/** @param {PageContext} context */
export async function page({ query, signal }) {
  const status = query.get("status") ?? "open";
  const [disputes, games] = await Promise.all([getAll("/disputes", { status }, signal), gamesOffered()]);
  setTitle("Disputes");
  const tabs = Object.entries({ open: "Open", ruled: "Ruled" }).map(([each, words]) =>
    h("a", { href: `#/disputes?status=${each}`, "aria-current": each === status ? "page" : null }, words),
  );
  const rows = disputes.map((dispute) =>
    disputeRow(dispute, controls(dispute, games.find(({ id }) => id === dispute.game)?.title)),
  );
  return h(
    "div",
    { class: "narrow stack" },
    h(
      "header",
      { class: "heading" },
      h("h1", {}, "Disputes"),
      h("nav", { class: "tabs", "aria-label": "Status" }, tabs),
    ),
    h(
      "section",
      { class: "panel" },
      rows.length ? h("ul", { class: "rows" }, rows) : h("p", { class: "muted" }, "There are none."),
    ),
  );
}

/**
 * @param {Dispute} dispute
 * @param {string} [title]
 */
function controls(dispute, title = "the table") {
  const links = [
    h("a", { class: "button", href: `#/tables/${dispute.table}` }, `See ${title}`),
    dispute.table_over && h("a", { class: "button", href: `#/tables/${dispute.table}/audit` }, "Audit"),
  ];
  const act = dispute.table_over
    ? actionButton(dispute.ruling ? "Rule again" : "Rule", () => openRuling(dispute), { class: "primary" })
    : h("small", { class: "muted" }, "A ruling has to wait for the end of the game.");
  return h("div", { class: "row" }, links, act);
}

/** @param {Dispute} dispute */
async function openRuling({ id, table }) {
  /** @type {Dispute & {audit: Report}} */
  const { audit, receipts, ruling_in_force: inForce } = await get(`/disputes/${id}`);
  const fault = audit.checks.find(failed);
  const warning = h("p", { class: "replaces refusal", role: "status" });
  const ranks = h("div", { class: "pair" });
  const onchange = () => askForRanks().catch(report);
  const verdict = select({ name: "verdict", onchange }, Object.entries(VERDICTS));

  async function askForRanks() {
    const replaces = inForce && verdict.value !== "dismissed";
    redraw(warning, replaces && "This verdict would replace the ruling in force, and any ratings would follow it.");
    const view = verdict.value === "replaced" && (await get(`/tables/${table}`));
    redraw(ranks, verdict.value === "replaced" && rankFields(view));
  }

  /** @param {Record<string, string>} typed */
  async function rule({ verdict, reason, ...bySeat }) {
    const replacement = verdict === "replaced" && { ranks: Object.values(bySeat).map(Number) };
    await call("POST", `/disputes/${id}/ruling`, { body: { verdict, reason, ...replacement } });
    notify("Your ruling is recorded, and shown beside the result.");
    refreshPage();
  }

  openDialog(
    "Rule on this dispute",
    h("p", {}, fault ? `✗ The audit finds a fault. ${fault.detail}` : "✓ The server's audit finds no fault."),
    h("p", {}, receiptsWords(receipts, audit)),
    h("p", { class: "in-force" }, inForceWords(inForce)),
    form(
      rule,
      field("Verdict", verdict, "Dismissing answers the dispute, and changes nothing."),
      warning,
      ranks,
      field(
        "Reason",
        h("textarea", { name: "reason", required: true, rows: 3, dir: "auto" }),
        "The table's players will read it.",
      ),
      h("div", {}, h("button", { class: "primary" }, "Record the ruling")),
    ),
  );
}

/**
 * @param {number} count
 * @param {Report} audit
 */
function receiptsWords(count, { checks }) {
  if (!count) return "No receipt came with this dispute.";
  const check = checks.find(({ name }) => name === "receipts");
  const where = check?.n ? `Entry ${check.n}: ` : "";
  return `${check?.ok ? "✓" : "✗"} ${counted(count, "receipt")} came with this dispute. ${where}${check?.detail}`;
}

/** @param {View} view */
function rankFields({ seats, result }) {
  return seats.map(({ seat, name }) =>
    field(
      `Rank of ${name}`,
      h("input", {
        type: "number",
        name: `rank-${seat}`,
        required: true,
        min: 1,
        max: seats.length,
        value: result?.ranks[seat],
      }),
    ),
  );
}
