/** The audit page: the browser's checks, the server's checks, the downloads and the table's disputes. */

/** @import { Check, SavedEvidence } from "../audit/checks.js" */
/** @import { Child } from "../shell/dom.js" */
/** @import { View, PageContext } from "../shell/types.js" */

import { checkInBrowser } from "../audit/checks.js";
import { disputesAt } from "../audit/disputes.js";
import { checkList, failed } from "../audit/verdicts.js";
import { get, Refusal } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { download } from "../shell/forms.js";
import { titleOf } from "../shell/games.js";
import { savedEvidence } from "../shell/receipts.js";
import { setTitle } from "../shell/site.js";
import { me } from "../shell/storage.js";
import { counted, listed } from "../shell/words.js";
import { heading } from "../table/heading.js";
import { isOver } from "../table/live.js";
import { resultPanel } from "../table/result.js";

/** @typedef {{checks: Check[], seeds: {seat: number}[], interventions: {kind: string}[], ok: boolean}} Report */

/** @param {PageContext} context */
export async function page({ parts: [id], query, signal }) {
  /** @type {View | null} */
  const view = await get(`/tables/${id}`, {}, signal).catch(unreadable);
  setTitle("Audit");
  if (!view) return damaged(id, await get(`/tables/${id}/audit`, {}, signal));
  const party = view.you !== null || (me()?.operator && isOver(view));
  const [title, saved, disputes] = await Promise.all([
    titleOf(view.game),
    savedEvidence(view.id),
    party ? disputesAt(view, query.get("dispute"), signal) : null,
  ]);
  const findings = isOver(view) ? await audited(view, saved, signal) : null;
  if (query.has("dispute")) requestAnimationFrame(() => disputes?.reason.focus());
  return [
    heading(title, view, "/audit"),
    findings?.parts ?? h("p", { class: "panel" }, "The audit shows every secret, so it opens when the game is over."),
    view.ruling && resultPanel(view),
    h("div", { class: "columns" }, evidence(view, findings?.record, saved), disputes?.section),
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
 * @param {Report} report
 */
function damaged(id, report) {
  return [h("h1", {}, "The server cannot show this table"), byTheServer(id, report)];
}

/**
 * @param {View} view
 * @param {SavedEvidence} saved
 * @param {AbortSignal} signal
 */
async function audited(view, saved, signal) {
  /** @type {[unknown, Report]} */
  const [record, report] = await Promise.all([
    get(`/tables/${view.id}/record`, {}, signal).catch(unreadable),
    get(`/tables/${view.id}/audit`, {}, signal),
  ]);
  const own = await checkInBrowser(view, record, saved);
  const here = checksBy(
    "Checked in this browser",
    "Worked out on your device, from the record and from what this browser kept.",
    checkList(view.id, own),
  );
  return {
    record,
    parts: [overall(view, own, report), h("div", { class: "columns" }, here, byTheServer(view.id, report))],
  };
}

/**
 * @param {string} id
 * @param {Report} report
 */
function byTheServer(id, { checks }) {
  // The server was given no receipts, so its `receipts` check is left out.
  const made = checks.filter(({ name }) => name !== "receipts");
  return checksBy(
    "Checked by the server",
    "The server's own word. It runs the rules over the log that it stores.",
    checkList(id, made),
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

/**
 * @param {View} view
 * @param {Check[]} own
 * @param {Report} report
 */
function overall(view, own, report) {
  const faulty = own.some(failed) || !report.ok;
  const checkedHere = own.some(({ ok }) => ok);
  const clean = checkedHere ? "✓ No fault was found" : "The server finds no fault, but this browser could not check";
  const seeders = report.seeds.map(({ seat }) => view.seats[seat].name);
  const byTheClock = report.interventions.filter(({ kind }) => kind !== "restore");
  const facts = [
    seeders.length
      ? `${listed(seeders)} added a seed to the deal${seeders.length > 1 ? ", in that order" : ""}.`
      : "No player added a seed, so the deal rests on the server's alone.",
    byTheClock.length
      ? `The clock stepped in ${counted(byTheClock.length, "time")}: the replay marks where.`
      : "Nobody ran out of time.",
    view.restored_at ? "The server was restored from a backup during this game, so moves may have been lost." : "",
  ];
  return h(
    "section",
    { class: ["panel stack close verdict", faulty ? "bad" : checkedHere && "good"] },
    h("h2", {}, faulty ? "✗ This record has a fault" : clean),
    h("p", {}, faulty ? "Download the record and your receipts now: they are your proof." : facts.join(" ")),
  );
}

/**
 * @param {View} view
 * @param {unknown} record The same record that was checked.
 * @param {SavedEvidence} saved
 */
function evidence({ id }, record, { receipts }) {
  const [recordFile, receiptsFile] = [`kifu-${id}.json`, `kifu-${id}-receipts.json`];
  const saveReceipts = () => download(receiptsFile, { receipts });
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Check it elsewhere"),
    h(
      "p",
      {},
      "This page came from the same server as the game. For a check that trusts it in nothing, run this on your own computer:",
    ),
    h("code", { class: "command" }, `kifu verify ${recordFile}`, receipts.length > 0 && ` --receipt ${receiptsFile}`),
    h(
      "div",
      { class: "row" },
      h("button", { disabled: !record, onclick: () => download(recordFile, record) }, "Download the record"),
      h("button", { disabled: !receipts.length, onclick: saveReceipts }, "Download my receipts"),
    ),
    h(
      "small",
      { class: "muted" },
      "A record cannot tell you whether the operator passed hidden cards on, who really sent a move, or whether the server kept true time.",
    ),
  );
}
