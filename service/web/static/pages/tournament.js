/** A tournament's page: its entries before the start, and then its standings and rounds. */

/** @import { PageContext } from "../shell/types.js" */
/** @import { Change, Tournament } from "../tournament/types.js" */

import { reportTournamentButton } from "../moderation/tournament-report.js";
import { callWithRetry, get, nullIfNotFound, report } from "../shell/api.js";
import { confirmed } from "../shell/dialogs.js";
import { h, redraw } from "../shell/dom.js";
import { actionButton, download } from "../shell/forms.js";
import { titleOf } from "../shell/games.js";
import { pageSignal, signInLink } from "../shell/navigation.js";
import { setTitle } from "../shell/site.js";
import { me } from "../shell/storage.js";
import { termsOf } from "../shell/terms.js";
import { sleep } from "../shell/time.js";
import { enterButton, entries } from "../tournament/entries.js";
import { roundPanels, seatsToTake } from "../tournament/rounds.js";
import { standingsPanel } from "../tournament/standings.js";
import { outline, statusTag } from "../tournament/words.js";

const REFRESHED_EVERY = 4000;
const DOWNLOAD_SECONDS = 600;

/** @param {PageContext} context */
export async function page({ parts: [id], signal }) {
  const path = `/tournaments/${id}`;
  const root = h("div", { class: "stack tournament" });
  /** @type {Tournament | null | undefined} Null if the visitor may not see it. */
  let shown;
  let changes = 0;

  /** @param {Tournament | null} tournament */
  async function show(tournament) {
    const title = tournament ? await titleOf(tournament.game) : "";
    if (signal.aborted || JSON.stringify(tournament) === JSON.stringify(shown)) return;
    shown = tournament;
    setTitle(tournament?.name ?? "Tournament");
    root.classList.toggle("narrow", !tournament?.tables.length);
    redraw(root, tournament ? contents(tournament, title, change, refresh) : unseen(change));
  }
  async function refresh() {
    const before = changes;
    const tournament = await get(path, {}, signal).catch(nullIfNotFound);
    // An answer that a change has overtaken would undo it on the screen.
    if (before === changes) await show(tournament);
  }
  /** @type {Change} */
  async function change(method, more = "") {
    const tournament = await callWithRetry(method, path + more, { until: signal });
    changes++;
    await show(tournament);
  }
  async function follow() {
    while (!signal.aborted && shown?.status !== "cancelled") {
      await sleep(REFRESHED_EVERY, signal);
      if (shown && !document.hidden) await refresh();
    }
  }

  await refresh();
  follow().catch(report);
  return root;
}

/**
 * @param {Tournament} tournament
 * @param {string} gameTitle
 * @param {Change} change
 * @param {() => Promise<void>} refresh
 */
function contents(tournament, gameTitle, change, refresh) {
  const { name, status, entered, organiser_name } = tournament;
  const header = h(
    "header",
    { class: "stack close" },
    h(
      "div",
      { class: "row" },
      h("h1", {}, h("bdi", {}, name)),
      statusTag(tournament),
      reportTournamentButton(tournament),
    ),
    h("p", {}, outline(tournament, gameTitle)),
    h("small", { class: "muted" }, "Organised by ", h("bdi", {}, organiser_name), " · ", termsOf(tournament)),
  );
  if (status === "waiting") return [header, entries(tournament, change)];
  if (status === "cancelled") return [header, h("p", { class: "panel" }, "It was cancelled before its start.")];
  return [
    header,
    seatsToTake(tournament, refresh),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        standingsPanel(tournament),
        status === "finished" && proof(tournament),
        status === "playing" &&
          entered &&
          h(
            "div",
            {},
            actionButton("Withdraw", () => withdraw(change), { class: "danger" }),
          ),
      ),
      h("div", { class: "stack" }, roundPanels(tournament)),
    ),
  ];
}

/** @param {Tournament} tournament */
function proof({ id }) {
  const file = `kifu-tournament-${id.slice(0, 8)}.json`;
  async function save() {
    download(
      file,
      await callWithRetry("GET", `/tournaments/${id}/record`, { seconds: DOWNLOAD_SECONDS, until: pageSignal() }),
    );
  }
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Check the standings"),
    h("p", {}, "One file holds every game, with the byes, walkovers and rulings signed. This command checks it:"),
    h("code", { class: "command" }, `kifu verify ${file}`),
    h("div", {}, actionButton("Download the record", save)),
  );
}

/** @param {Change} change */
async function withdraw(change) {
  const consequence =
    "You rank last at each table that has not started, and are paired no more. Your running games go on, and your points stay. You cannot come back.";
  if (await confirmed("Withdraw from this tournament?", consequence, "Withdraw for good"))
    await change("DELETE", "/players/me");
}

/**
 * The server answers alike for a private tournament and for none.
 * @param {Change} change
 */
function unseen(change) {
  return h(
    "section",
    { class: "panel stack" },
    h("h1", {}, "A private tournament?"),
    h(
      "p",
      {},
      "There is no tournament here that you can see. If its organiser sent you this link, enter it to see it. You can withdraw again before the start.",
    ),
    !me() && h("p", {}, "If you have entered already, ", h("a", { href: signInLink() }, "sign in"), "."),
    h("div", {}, enterButton(change)),
  );
}
