/** Shows the page that the address names. Addresses are fragments, so the server has one page to serve. */

import { report } from "./shell/api.js";
import { h, part, redraw } from "./shell/dom.js";
import { takeTurnsWithOtherTabs } from "./shell/following.js";
import { tickCountdowns } from "./shell/time.js";

/** @type {[RegExp, () => Promise<{page: (visit: import("./shell/types.js").Visit) => Promise<any>}>][]} */
const PAGES = [[/^\/tables\/([\w-]+)$/, () => import("./pages/table.js")]];

let visit = new AbortController();

async function showPage() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [path, query] = location.hash.slice(1).split("?");
  for (const [pattern, load] of PAGES) {
    const parts = pattern.exec(path)?.slice(1);
    if (!parts) continue;
    try {
      redraw(part("main"), await (await load()).page({ parts, query: new URLSearchParams(query), signal }));
    } catch (error) {
      report(error, (words) => redraw(part("main"), h("p", {}, words)));
    }
  }
}

addEventListener("hashchange", showPage);
setInterval(tickCountdowns, 500);
takeTurnsWithOtherTabs();
showPage();
