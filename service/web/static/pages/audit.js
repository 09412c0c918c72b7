/** The audit page: the browser's checks, the server's checks, the downloads and the table's disputes. */

/** @import { Report } from "../audit/verdicts.js" */
/** @import { Child } from "../shell/dom.js" */
/** @import { View, PageContext } from "../shell/types.js" */

import { auditInBrowser } from "../audit/checks.js";
import { disputesAt, disputesAtDamaged } from "../audit/disputes.js";
import { checkElsewhere } from "../audit/elsewhere.js";
import { summary } from "../audit/summary.js";
import { checkList } from "../audit/verdicts.js";
import { get, nullIfRefused, Refusal } from "../shell/api.js";
import { h, redraw } from "../shell/dom.js";
import { titleOf } from "../shell/games.js";
import { savedEvidence } from "../shell/receipts.js";
import { setTitle } from "../shell/site.js";
import { me } from "../shell/storage.js";
import { heading } from "../table/heading.js";
import { isOver } from "../table/live.js";
import { resultPanel } from "../table/result.js";

/** @param {PageContext} context */
export async function page({ parts: [id], query, signal }) {
  /** @type {View | null} */
  const view = await get(`/tables/${id}`, {}, signal).catch(unreadable);
  setTitle("Audit");
  if (!view) return damaged(id.toLowerCase(), signal);
  const party = view.you !== null || (me()?.operator && isOver(view));
  const ruled = h("div", { class: "stack" });
  /** @param {View["ruling"]} ruling */
  function showRuling(ruling) {
    redraw(ruled, view && ruling && resultPanel({ ...view, ruling }));
    ruled.hidden = !ruling;
  }
  showRuling(view.ruling);
  const [title, saved, disputes, findings] = await Promise.all([
    titleOf(view.game),
    savedEvidence(view.id),
    party ? disputesAt(view, query.get("dispute"), showRuling, signal) : null,
    isOver(view) ? audited(id, view, signal) : null,
  ]);
  if (query.has("dispute")) requestAnimationFrame(() => disputes?.querySelector("textarea")?.focus());
  return [
    heading(title, view, "/audit"),
    findings?.parts ?? h("p", { class: "panel" }, "The audit shows every secret, so it opens when the game is over."),
    ruled,
    h("div", { class: "columns" }, checkElsewhere(id, view, saved, findings?.own ?? null), disputes),
  ];
}

/**
 * Turns a 500 into null, so that the audit of a damaged table is still displayed.
 * @param {unknown} error
 */
function unreadable(error) {
  if (error instanceof Refusal && error.status === 500) return null;
  throw error;
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function damaged(id, signal) {
  /** @type {Report | null} A table that is still running has none. */
  const report = await get(`/tables/${id}/audit`, {}, signal).catch(nullIfRefused);
  const seat = report?.players.findIndex((player) => player && player === me()?.id) ?? -1;
  const disputes = me() && (await disputesAtDamaged({ id, you: seat < 0 ? null : seat }, signal));
  return [
    h("h1", {}, "The server cannot show this table"),
    h("p", {}, "What it stored of this game cannot be read. A player at the table can dispute it here."),
    h("div", { class: "columns" }, report && byTheServer(id, report), disputes),
  ];
}

/**
 * @param {string} id
 * @param {View} view
 * @param {AbortSignal} signal
 */
async function audited(id, view, signal) {
  const [own, report] = await Promise.all([
    auditInBrowser(id, view, signal),
    get(`/tables/${id}/audit`, {}, signal).catch(nullIfRefused),
  ]);
  const here = checksBy(
    "Checked in this browser",
    "Worked out on your device, from the record and from what this browser kept.",
    checkList(id, own.checks),
  );
  return {
    own,
    parts: [summary(own, report), h("div", { class: "columns" }, here, byTheServer(view.id, report))],
  };
}

/**
 * @param {string} id
 * @param {Report | null} report
 */
function byTheServer(id, report) {
  // The server was given no receipts, so its `receipts` check is left out.
  const made = report?.checks
    .filter(({ name }) => name !== "receipts")
    // The check of bots holds even if some were not run again, which is no "Yes" to its question.
    .map((check) =>
      check.name === "bots" && check.ok && report.bots.unchecked ? { ...check, ok: false, completed: false } : check,
    );
  return checksBy(
    "Checked by the server",
    "The server's own word. It runs the rules and the bots over the log that it stores.",
    made ? checkList(id, made) : h("p", {}, "Its audit could not be downloaded. Reload to try again."),
  );
}

/**
 * @param {string} title
 * @param {string} how
 * @param {Child} list
 */
function checksBy(title, how, list) {
  return h(
    "section",
    { class: "panel stack close", "aria-label": title },
    h("h2", {}, title),
    h("p", { class: "muted" }, how),
    list,
  );
}
