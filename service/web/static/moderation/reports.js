/** The operators' list of reports, each with the chat around it and the acts that it may call for. */

import { h } from "../shell/dom.js";
import { briefMoment } from "../shell/time.js";
import { actButton } from "./acts.js";
import { pagedList } from "./paged-list.js";

/**
 * @typedef {{n: number, name: string, text: string, removed: boolean}} Line
 * @typedef {{
 *   id: string, at: string, status: "open" | "closed", player: string, name: string, reported_name: string,
 *   reporter_name: string, reason: string | null, table: string | null, line: number | null, lines: Line[],
 *   tournament: string | null, own_game: boolean
 * }} PlayerReport
 */

/**
 * @param {string} status
 * @param {AbortSignal} signal
 */
export function reportList(status, signal) {
  return pagedList("/reports", { status }, reportRow, signal);
}

/** @param {PlayerReport} report */
function reportRow(report) {
  const { name, reported_name: then, reporter_name, reason, table, tournament, lines, at } = report;
  return [
    h(
      "h2",
      {},
      table ? "A message by " : tournament ? "The tournament " : "The name ",
      h("bdi", {}, then),
      (tournament || name !== then) && [tournament ? ", organised by " : ", now called ", h("bdi", {}, name)],
    ),
    h("small", { class: "muted" }, "Reported by ", h("bdi", {}, reporter_name), " · ", briefMoment(at)),
    reason && h("blockquote", { class: "written", dir: "auto" }, reason),
    table &&
      h(
        "ol",
        { class: "context", "aria-label": "The chat around it" },
        lines.map((line) => contextLine(line, line.n === report.line)),
      ),
    report.own_game
      ? h("small", { class: "muted" }, "You played at this table, so another operator must deal with it.")
      : h("div", { class: "row" }, acts(report)),
  ];
}

/**
 * @param {Line} line
 * @param {boolean} reported
 */
function contextLine({ name, text, removed }, reported) {
  return h(
    "li",
    { class: ["written", reported && "reported"] },
    reported && [h("span", { class: "tag bad" }, "Reported"), " "],
    removed && [h("span", { class: "tag" }, "Removed"), " "],
    h("b", {}, h("bdi", {}, name)),
    " ",
    h("bdi", {}, text),
  );
}

/** @param {PlayerReport} report */
function acts({ id, status, player, name, reported_name, table, line, lines, tournament }) {
  const shown = lines.some(({ n, removed }) => n === line && !removed);
  return [
    shown && actButton("remove-line", name, { table, line }),
    actButton("mute", name, { player }),
    tournament ? actButton("rename-tournament", reported_name, { tournament }) : actButton("rename", name, { player }),
    actButton("suspend", name, { player }),
    status === "open" && actButton("close", name, {}, `/reports/${id}/close`),
  ];
}
