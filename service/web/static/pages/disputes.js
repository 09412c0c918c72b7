/** The operator's page for listing disputes and ruling on them. */

/** @import { Dispute } from "../audit/disputes.js" */
/** @import { Report } from "../audit/verdicts.js" */
/** @import { PageContext } from "../shell/types.js" */
/** @import { Tournament, TournamentSummary } from "../tournament/types.js" */

import { disputeRow, inForceWords } from "../audit/disputes.js";
import { failed } from "../audit/outcomes.js";
import { call, get, getAll, nullIfRefused } from "../shell/api.js";
import { openDialog } from "../shell/dialogs.js";
import { h, redraw } from "../shell/dom.js";
import { actionButton, field, form, select } from "../shell/forms.js";
import { gamesOffered } from "../shell/games.js";
import { notify } from "../shell/notices.js";
import { refreshPage, setTitle } from "../shell/site.js";
import { tabs } from "../shell/tabs.js";
import { counted, listed } from "../shell/words.js";
import { VERDICTS } from "../table/result.js";

const TABS = [
  ["#/disputes?status=open", "Open"],
  ["#/disputes?status=ruled", "Ruled"],
];

/** @param {PageContext} context */
export async function page({ query, signal }) {
  const status = query.get("status") ?? "open";
  const [disputes, games] = await Promise.all([getAll("/disputes", { status }, signal), gamesOffered()]);
  const ownTables = await tablesOfOwnTournaments(disputes, signal);
  setTitle("Disputes");
  const rows = disputes.map((dispute) => {
    const title = games.find(({ id }) => id === dispute.game)?.title;
    return disputeRow(dispute, aboutTable(dispute, title), controls(dispute, ownTables.has(dispute.table)));
  });
  return h(
    "div",
    { class: "narrow stack" },
    h("header", { class: "heading" }, h("h1", {}, "Disputes"), tabs("Status", TABS, `#/disputes?status=${status}`)),
    h(
      "section",
      { class: "panel" },
      rows.length ? h("ul", { class: "rows" }, rows) : h("p", { class: "muted" }, "There are none."),
    ),
  );
}

/**
 * Returns the ids of the tables in the tournaments that the operator organises or has entered, for the disputed games.
 * A dispute does not name its tournament, and its table cannot be asked if it is damaged.
 * @param {Dispute[]} disputes
 * @param {AbortSignal} signal
 */
async function tablesOfOwnTournaments(disputes, signal) {
  /** @type {TournamentSummary[]} */
  const own = await getAll("/me/tournaments", {}, signal);
  /** @type {(Tournament | null)[]} */
  const tournaments = await Promise.all(
    own
      .filter(({ game }) => disputes.some((dispute) => (dispute.game ?? game) === game))
      .map(({ id }) => get(`/tournaments/${id}`, {}, signal).catch(nullIfRefused)),
  );
  return new Set(tournaments.flatMap((tournament) => tournament?.tables ?? []).map(({ id }) => id));
}

/**
 * @param {Dispute} dispute
 * @param {string} [title]
 */
function aboutTable({ rated, seats, seat: filer }, title = "An unknown game") {
  const opponents = seats.filter(({ seat }) => seat !== filer).map(({ name }) => `\u2068${name}\u2069`);
  return h(
    "p",
    { class: "about" },
    h("b", {}, title),
    opponents.length ? ` against ${listed(opponents)} ` : " ",
    rated !== null && h("span", { class: "tag" }, rated ? "Rated" : "Not rated"),
  );
}

/**
 * @param {Dispute} dispute
 * @param {boolean} inOwnTournament
 */
function controls(dispute, inOwnTournament) {
  const links = [
    h("a", { class: "button", href: `#/tables/${dispute.table}` }, "See the table"),
    dispute.table_over && h("a", { class: "button", href: `#/tables/${dispute.table}/audit` }, "Audit"),
  ];
  const obstacle = whyNoRuling(dispute, inOwnTournament);
  const act = obstacle
    ? h("small", { class: "muted" }, obstacle)
    : actionButton(dispute.ruling ? "Rule again" : "Rule", () => openRuling(dispute), { class: "primary" });
  return h("div", { class: "row" }, links, act);
}

/**
 * @param {Dispute} dispute
 * @param {boolean} inOwnTournament
 */
function whyNoRuling({ you, table_over }, inOwnTournament) {
  if (you !== null) return "You played at this table, so another operator must rule on it.";
  if (inOwnTournament) return "You organise or play in this table's tournament, so another operator must rule on it.";
  return table_over ? null : "A ruling has to wait for the end of the game.";
}

/** @param {Dispute} dispute */
async function openRuling({ id }) {
  /** @type {Dispute & {audit: Report}} */
  const dispute = await get(`/disputes/${id}`);
  const { audit, receipts, ruling_in_force: inForce } = dispute;
  const fault = audit.checks.find(failed);
  const warning = h("p", { class: "replaces refusal", role: "status" });
  const ranks = h("div", { class: "pair" });
  const cancelled = audit.ok && !audit.result;
  const verdicts = Object.entries(VERDICTS).filter(([name]) => !cancelled || name === "dismissed" || name === "stands");
  const verdict = select({ name: "verdict", onchange: askForRanks }, verdicts);

  function askForRanks() {
    const replaces = inForce && verdict.value !== "dismissed";
    redraw(warning, replaces && "This verdict would replace the ruling in force, and any ratings would follow it.");
    redraw(ranks, verdict.value === "replaced" && rankFields(dispute));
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
    h("p", { class: "in-force" }, inForceWords(dispute)),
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

/** @param {Dispute & {audit: Report}} dispute */
function rankFields({ seats, audit: { result } }) {
  return seats.map(({ seat, name }) =>
    field(
      `Rank of ${name}`,
      h("input", {
        type: "number",
        name: `rank-${seat}`,
        "data-path": "ranks",
        required: true,
        min: 1,
        max: seats.length,
        value: result?.ranks[seat],
      }),
    ),
  );
}
