/** Routes the URL's fragment to a page module. Using fragments means that the server serves only one HTML page. */

/** @import { Child } from "./shell/dom.js" */
/** @import { PageContext } from "./shell/types.js" */

import { suspendedPage } from "./moderation/suspended.js";
import { startAlerts } from "./shell/alerts.js";
import { Refusal, report } from "./shell/api.js";
import { followMyTables } from "./shell/changes.js";
import { h, pageElement, redraw } from "./shell/dom.js";
import { beginPage, signInLink } from "./shell/navigation.js";
import { startLeaderElection } from "./shell/polling.js";
import { applyTheme, refreshPage, setTitle, showNavigation } from "./shell/site.js";
import { me } from "./shell/storage.js";
import { tickCountdowns } from "./shell/time.js";
import { guardDoubleTaps } from "./table/double-tap.js";

/** @type {[RegExp, () => Promise<{page: (navigation: PageContext) => Promise<Child>}>][]} */
const PAGES = [
  [/^\/?$/, () => import("./pages/home.js")],
  [/^\/new\/([\w-]+)$/, () => import("./pages/new-table.js")],
  [/^\/tables\/([\w-]+)$/, () => import("./pages/table.js")],
  [/^\/tables\/([\w-]+)\/replay$/, () => import("./pages/replay.js")],
  [/^\/tables\/([\w-]+)\/audit$/, () => import("./pages/audit.js")],
  [/^\/tournaments$/, () => import("./pages/tournaments.js")],
  [/^\/tournaments\/new(?:\/([\w-]+))?$/, () => import("./pages/new-tournament.js")],
  [/^\/tournaments\/([\w-]+)$/, () => import("./pages/tournament.js")],
  [/^\/leaderboards(?:\/([\w-]+))?$/, () => import("./pages/leaderboards.js")],
  [/^\/disputes$/, () => import("./pages/disputes.js")],
  [/^\/moderation(?:\/(players|log))?$/, () => import("./pages/moderation.js")],
  [/^\/blocks$/, () => import("./pages/blocks.js")],
  [/^\/account$/, () => import("./pages/account.js")],
];

async function showPage() {
  const signal = beginPage();
  const main = pageElement("main");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showNavigation();
  followMyTables();
  main.inert = true;
  /** @type {Child} */
  let page = errorPage("This page could not be shown. Reload it to try again.");
  try {
    page = await pageAt(location.hash.slice(1), signal);
  } catch (error) {
    report(error, (words) => {
      page = error instanceof Refusal && error.code === "suspended" ? suspendedPage(words) : errorPage(words);
    });
  } finally {
    if (!signal.aborted) {
      main.inert = false;
      redraw(main, page);
      main.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  }
}

/**
 * @param {string} address
 * @param {AbortSignal} signal
 */
async function pageAt(address, signal) {
  const [path, query] = address.split("?");
  setTitle();
  for (const [pattern, load] of PAGES) {
    const parts = pattern.exec(path)?.slice(1);
    if (parts) return (await load()).page({ parts, query: new URLSearchParams(query), signal });
  }
  return errorPage("There is no page at this address.");
}

/** @param {string} words */
function errorPage(words) {
  return h(
    "section",
    { class: "panel stack narrow" },
    h("h1", {}, "Nothing to show"),
    h("p", {}, words),
    !me() &&
      location.hash.startsWith("#/tables/") &&
      h("p", {}, "If this is a private table of yours, ", h("a", { href: signInLink() }, "sign in"), " first."),
    h("a", { href: "#/" }, "Back to the games"),
  );
}

addEventListener("hashchange", showPage);
// Another tab signed in or out.
addEventListener("storage", ({ key }) => key === "kifu.player" && refreshPage());
setInterval(tickCountdowns, 500);
startLeaderElection();
startAlerts();
guardDoubleTaps();
applyTheme();
showPage();
