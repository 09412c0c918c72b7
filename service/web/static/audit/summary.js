/** Draws the audit's first lines: any fault, or else what is proven and what rests on someone's word. */

/** @import { OwnAudit } from "./checks.js" */
/** @import { Claim } from "./claims.js" */
/** @import { Report } from "./verdicts.js" */

import { h } from "../shell/dom.js";
import { forgetServerKeys, KEY_DROPPED } from "../shell/server-keys.js";
import { refreshPage } from "../shell/site.js";
import { listed } from "../shell/words.js";
import { claimsOf } from "./claims.js";
import { failed } from "./outcomes.js";

/**
 * @param {OwnAudit} own
 * @param {Report | null} report
 */
export function summary({ checks, evidence, obstacle, keys }, report) {
  const panel = (/** @type {string} */ kind, /** @type {import("../shell/dom.js").Child[]} */ ...contents) =>
    h("section", { class: ["panel stack verdict", kind] }, ...contents, keys?.dropped.length ? droppedKeyNote() : null);
  const first = [...checks, ...(report?.checks ?? [])].find(failed);
  if (first)
    return panel(
      "bad",
      h("h2", {}, "✗ This record has a fault"),
      h("p", {}, first.n && `Entry ${first.n}: `, first.detail),
      h("p", {}, "So nothing in it is proven. Download the record and your receipts now: they are your evidence."),
    );
  if (!evidence)
    return panel(
      "",
      h("h2", {}, "This browser could not check the record"),
      h("p", {}, obstacle),
      h("p", {}, report && "The server says that it finds no fault. ", "Everything rests on the server's word."),
    );
  const claims = claimsOf(evidence, report);
  const doubts = claims.filter(({ doubt }) => doubt);
  const proven = claims.filter((claim) => claim.proven);
  const trusted = claims.filter((claim) => !claim.proven && !claim.doubt);
  return panel(
    doubts.length || keys?.dropped.length ? "warn" : "good",
    h(
      "h2",
      {},
      proven.length
        ? "No fault was found, and this is what that proves"
        : "No fault was found, but nothing is proven to this device",
    ),
    claimList("doubts", "Check this against what you remember", doubts),
    h(
      "div",
      { class: "columns" },
      claimList("proven", "✓ Proven by this browser", proven),
      claimList("trusted", "Rests on someone's word", trusted),
    ),
  );
}

/**
 * One sentence or two, for the result of a game.
 * @param {OwnAudit} own
 */
export function briefSummary({ checks, evidence, obstacle }) {
  if (checks.some(failed)) return h("b", { class: "refusal" }, "✗ This browser found a fault in the record.");
  if (!evidence) return `This browser could not check the record. ${obstacle}`;
  const claims = claimsOf(evidence, null);
  const proven = claims.filter((claim) => claim.proven).map(({ title }) => title.toLowerCase());
  return [
    "This browser checked the record, and found no fault. ",
    proven.length ? `Proven: ${listed(proven)}. The rest` : "It all",
    " rests on someone's word.",
    claims.filter(({ doubt }) => doubt).map(({ words }) => h("b", {}, ` ${words}`)),
  ];
}

/**
 * @param {string} kind
 * @param {string} heading
 * @param {Claim[]} claims
 */
function claimList(kind, heading, claims) {
  const rows = claims.map(({ name, title, words }) =>
    h("li", { "data-claim": name }, h("b", {}, h("bdi", {}, title), ". "), words),
  );
  return rows.length > 0 && h("div", { class: ["claims", kind] }, h("h3", {}, heading), h("ul", {}, rows));
}

function droppedKeyNote() {
  function accept() {
    forgetServerKeys();
    refreshPage();
  }
  return [
    h("p", { class: "refusal" }, KEY_DROPPED),
    h("div", {}, h("button", { onclick: accept }, "I know why: trust its new keys")),
  ];
}
