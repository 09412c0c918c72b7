/** The operator's page for reports, for acts on players and games, and for the log of those acts. */

/** @import { PageContext } from "../shell/types.js" */

import { logList } from "../moderation/log.js";
import { playersAndGames } from "../moderation/players.js";
import { reportList } from "../moderation/reports.js";
import { h } from "../shell/dom.js";
import { setTitle } from "../shell/site.js";
import { tabs } from "../shell/tabs.js";

const TABS = {
  open: ["#/moderation", "Reports"],
  closed: ["#/moderation?status=closed", "Closed"],
  players: ["#/moderation/players", "Act"],
  log: ["#/moderation/log", "Log"],
};

/** @param {PageContext} context */
export async function page({ parts, query, signal }) {
  const tab = /** @type {keyof TABS} */ (parts[0] ?? (query.get("status") === "closed" ? "closed" : "open"));
  const contents =
    tab === "players"
      ? await playersAndGames(signal)
      : h("section", { class: "panel stack" }, await (tab === "log" ? logList(signal) : reportList(tab, signal)));
  setTitle("Moderation");
  return h(
    "div",
    { class: "narrow stack moderation" },
    h("header", { class: "heading" }, h("h1", {}, "Moderation"), tabs("Moderation", Object.values(TABS), TABS[tab][0])),
    contents,
  );
}
