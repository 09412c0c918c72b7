/** The table page: the waiting room, the live game, and then the result. */

/** @import { Dispute } from "../audit/disputes.js" */
/** @import { View, PageContext } from "../shell/types.js" */

import { auditInBrowser } from "../audit/checks.js";
import { briefSummary } from "../audit/summary.js";
import { report } from "../shell/api.js";
import { confirmed, openDialog } from "../shell/dialogs.js";
import { h, redraw } from "../shell/dom.js";
import { actionButton, select } from "../shell/forms.js";
import { loadGame, titleOf } from "../shell/games.js";
import { rematch } from "../shell/seating.js";
import { setTitle } from "../shell/site.js";
import { lastSeen, markSeen, readStored, writeStored } from "../shell/storage.js";
import { counted, spelled } from "../shell/words.js";
import { chat } from "../table/chat.js";
import { FeedList } from "../table/feed.js";
import { heading, showRules } from "../table/heading.js";
import { hasStarted, isOver, LiveTable } from "../table/live.js";
import { followDisputes } from "../table/open-disputes.js";
import { PACES, Pacer } from "../table/pacing.js";
import { resultPanel } from "../table/result.js";
import { shareLink } from "../table/sharing.js";
import { Stage } from "../table/stage.js";
import { waitingRoom } from "../table/waiting-room.js";

// The skip button appears when the display is this many entries behind, which is more than one round of turns.
const FAR_BEHIND = 8;

/** @param {PageContext} context */
export async function page({ parts: [id], signal }) {
  const table = await LiveTable.open(id, signal);
  const [game, title] = await Promise.all([loadGame(table.view.game), titleOf(table.view.game)]);
  signal.throwIfAborted();
  const stage = new Stage(table.view.game, game, (decision, action) =>
    table.move(decision, action, game.ordered).then(() => redraw(absence)),
  );
  const feedList = new FeedList(game);
  const pacer = new Pacer(table, game, show);
  const [head, absence, statusPanel] = [h("div"), h("div"), h("div")];
  const skip = h("button", { class: "skip", onclick: () => pacer.skip() }, "Skip to now");
  const feedHeader = h("header", { class: "heading" }, h("h2", {}, "What happened"), paceChooser());
  const side = h("aside", {}, h("section", { class: "panel scroller" }, feedHeader, feedList.element));
  let drawnHeaderKey = "";

  /** @param {View} view */
  function show(view) {
    if (signal.aborted) return;
    setTitle(view.decision !== null && "Your turn", title);
    if (drawnHeaderKey !== headerKey(view)) showHead(view);
    redraw(statusPanel, view.status === "waiting" && waitingRoom(table), isOver(view) && finalPanel(view, signal));
    stage.element.hidden = !hasStarted(table.feed, view.n);
    stage.show(view, table.feed);
    feedList.show(table.feed.slice(0, view.n));
    skip.hidden = pacer.behind < FAR_BEHIND;
    if (view.you !== null && !side.querySelector(".chat")) side.append(chat(id, signal));
    if (isOver(view)) statusPanel.scrollIntoView({ block: "nearest" });
    if (!document.hidden) markSeen(id, view.n);
  }

  /** @param {View} view */
  function showHead(view) {
    drawnHeaderKey = headerKey(view);
    const playing = view.status === "playing" && view.you !== null && !view.seats[view.you].departed;
    const controls = [
      h("button", { key: "rules", onclick: () => showRules(title, game) }, "Rules"),
      h("button", { key: "share", onclick: () => openDialog("Share", shareLink(view)) }, "Share"),
      playing && actionButton("Resign", () => resign(table, pacer), { class: "danger" }),
    ];
    redraw(head, heading(title, view, "", controls));
  }

  function showMissedEntries() {
    const seen = lastSeen(id) ?? lastOwnMove(table);
    if (!seen || seen >= pacer.shown.n || !hasStarted(table.feed, seen)) return;
    feedList.markAfter(seen);
    redraw(
      absence,
      missedEntriesNotice(id, seen, pacer.shown.n, () => redraw(absence)),
    );
    markSeen(id, pacer.shown.n);
  }

  table.onchange = () => pacer.catchUp().catch(report);
  document.addEventListener("visibilitychange", () => document.hidden || showMissedEntries(), { signal });
  feedList.show(table.feed.slice(0, table.view.n));
  showMissedEntries();
  show(table.view);
  table.poll();
  return [
    head,
    h("div", { class: "table-layout" }, h("div", { class: "stack" }, absence, statusPanel, stage.element, skip), side),
  ];
}

/** @param {View} view */
function headerKey({ status, you, seats }) {
  return `${status} ${you} ${you !== null && seats[you].departed}`;
}

/**
 * The entry of the player's last move. It is taken as the last one seen if this device has not displayed the table.
 * @param {LiveTable} table
 */
function lastOwnMove({ feed, view }) {
  return isOver(view) ? undefined : feed.findLast(({ by, seat }) => by === "player" && seat === view.you)?.n;
}

/**
 * @param {string} id
 * @param {number} seen
 * @param {number} now
 * @param {() => void} dismiss
 */
function missedEntriesNotice(id, seen, now, dismiss) {
  return h(
    "p",
    { class: "panel row absence" },
    h(
      "span",
      { class: "grow" },
      `${counted(now - seen, "thing")} happened since you last looked. `,
      h("a", { href: `#/tables/${id}/replay?at=${seen}&play` }, "Watch"),
    ),
    h("button", { class: "quiet", "aria-label": "Dismiss", onclick: dismiss }, "×"),
  );
}

function paceChooser() {
  const paces = Object.keys(PACES).map((pace) => [pace, `${spelled(pace)} pace`]);
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => writeStored("pace", target.value);
  return select({ class: "small", "aria-label": "Pace of play", onchange }, paces, readStored("pace") ?? "normal");
}

/**
 * @param {LiveTable} table
 * @param {Pacer} pacer
 */
async function resign(table, pacer) {
  const consequence = "You will rank below everyone who stays. If they can play on, a bot takes your seat.";
  if (!(await confirmed("Resign this game?", consequence, "Resign"))) return;
  await table.resign();
  pacer.skip();
}

/**
 * @param {View} view
 * @param {AbortSignal} signal
 */
function finalPanel(view, signal) {
  const checked = h("p", { class: "checked muted", role: "status" }, "Checking the record…");
  const audit = `#/tables/${view.id}/audit`;
  auditInBrowser(view.id, view, signal)
    .then((own) => redraw(checked, briefSummary(own), " ", h("a", { href: audit }, "See the audit")))
    .catch(report);
  const next = h(
    "div",
    { class: "row" },
    view.result && view.you !== null && actionButton("Rematch", () => rematch(view), { class: "primary" }),
    view.result && h("a", { class: "button", href: `#/tables/${view.id}/replay` }, "Watch the replay"),
  );
  const panel = h("div", {}, resultPanel(view, next, checked));
  /** @param {Dispute[]} disputes */
  function showDisputes(disputes) {
    if (!disputes.length) return;
    const open = disputes.filter(({ ruling }) => !ruling).length;
    const words = open ? `Waiting for a ruling on ${counted(open, "dispute")}.` : "Every dispute has been ruled on.";
    const status = h(
      "p",
      { class: "disputed", role: "status" },
      words,
      " ",
      h("a", { href: audit }, "See the disputes"),
    );
    redraw(panel, resultPanel({ ...view, ruling: disputes[0].ruling_in_force }, next, checked, status));
  }
  if (view.you !== null) followDisputes(view, showDisputes, signal).catch(report);
  return panel;
}
