/** The operator's page for reports, for acts on players and games, and for the log of those acts. */

/** @import { PageContext } from "../shell/types.js" */

import { logList } from "../moderation/log.js";
import { playersAndGames } from "../moderation/players.js";
import { reportList } from "../moderation/reports.js";
import { h } from "../shell/dom.js";
import { setTitle } from "../shell/site.js";

const TABS = {
  open: ["", "Reports"],
  closed: ["?status=closed", "Closed"],
  players: ["/players", "Act"],
  log: ["/log", "Log"],
};

/** @param {PageContext} context */
export async function page({ parts, query, signal }) {
  const tab = parts[0] ?? (query.get("status") === "closed" ? "closed" : "open");
  const contents =
    tab === "players"
      ? await playersAndGames(signal)
      : h("section", { class: "panel stack" }, await (tab === "log" ? logList(signal) : reportList(tab, signal)));
  setTitle("Moderation");
  const tabs = Object.entries(TABS).map(([each, [address, words]]) =>
    h("a", { href: `#/moderation${address}`, "aria-current": each === tab ? "page" : null }, words),
  );
  return h(
    "div",
    { class: "narrow stack moderation" },
    h(
      "header",
      { class: "heading" },
      h("h1", {}, "Moderation"),
      h("nav", { class: "tabs", "aria-label": "Moderation" }, tabs),
    ),
    contents,
  );
}
