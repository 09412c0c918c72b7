/** The table page: the waiting room, the live game, and then the result. */

/** @import { Action, View, PageContext } from "../shell/types.js" */

import { Refusal, report } from "../shell/api.js";
import { confirmed, openDialog } from "../shell/dialogs.js";
import { h, redraw } from "../shell/dom.js";
import { actionButton, select } from "../shell/forms.js";
import { loadGame, titleOf } from "../shell/games.js";
import { dismissButton } from "../shell/notices.js";
import { reportShownViews } from "../shell/shown.js";
import { setTitle } from "../shell/site.js";
import { lastSeen, markSeen, readStored, writeStored } from "../shell/storage.js";
import { clockWords } from "../shell/terms.js";
import { counted, spelled } from "../shell/words.js";
import { chat } from "../table/chat.js";
import { damagedTable } from "../table/damaged.js";
import { FeedList } from "../table/feed.js";
import { finalPanel } from "../table/final-panel.js";
import { isTyping } from "../table/focus.js";
import { heading, showRules } from "../table/heading.js";
import { hasStarted, isOver, isPlaying, LiveTable } from "../table/live.js";
import { nextGame } from "../table/next-game.js";
import { PACES, Pacer } from "../table/pacing.js";
import { OwnPlan } from "../table/plan.js";
import { Planner } from "../table/planner.js";
import { shareLink } from "../table/sharing.js";
import { Stage } from "../table/stage.js";
import { timeoutNotice } from "../table/timeouts.js";
import { waitingRoom } from "../table/waiting-room.js";

// The skip button appears when the display is this many entries behind, which is more than one round of turns.
const FAR_BEHIND = 8;

/** @param {PageContext} context */
export async function page({ parts: [id], signal }) {
  try {
    return await tablePage(await LiveTable.open(id, signal), signal);
  } catch (error) {
    if (error instanceof Refusal && error.code === "table_damaged") return damagedTable(id, signal);
    throw error;
  }
}

/**
 * @param {LiveTable} table
 * @param {AbortSignal} signal
 */
async function tablePage(table, signal) {
  const { id } = table.view;
  const plan = new OwnPlan(table, signal);
  const [game, title] = await Promise.all([
    loadGame(table.view.game),
    titleOf(table.view.game),
    plan.follow().catch(report),
  ]);
  signal.throwIfAborted();
  const planner = new Planner(plan, game);
  const ondraw = reportShownViews(signal);
  const stage = new Stage(table.view.game, game, { move, planner, controls: barControls, ondraw, signal });
  const feedList = new FeedList(game);
  const pacer = new Pacer(table, game, show);
  const [head, timedOut, absence, statusPanel] = [h("div"), h("div"), h("div"), h("div")];
  const footer = h("div", { class: "table-footer" });
  const unread = h("button", { class: "always unread", key: "unread", hidden: true });
  const feedHeader = h("header", { class: "heading" }, h("h2", {}, "What happened"), paceChooser());
  const side = h("aside", {}, h("section", { class: "panel scroller" }, feedHeader, feedList.element));
  let drawnHeaderKey = "";
  /** @type {string | undefined} */
  let next;

  /**
   * @param {number} decision
   * @param {Action} action
   */
  async function move(decision, action) {
    await table.move(decision, action, game.ordered);
    redraw(absence);
    if (!table.view.decision) findNextGame().catch(report);
  }

  async function findNextGame() {
    const before = next;
    next = await nextGame(id, signal);
    if (next !== before) stage.refresh();
  }

  function barControls() {
    if (pacer.behind >= FAR_BEHIND) return h("button", { key: "skip", onclick: () => pacer.skip() }, "Skip to now");
    const link = h("a", { class: "button", key: "next-game", href: `#/tables/${next}` }, "Next game");
    return Boolean(next) && !table.view.decision && link;
  }

  /** @param {View} view */
  function show(view) {
    if (signal.aborted) return;
    setTitle(view.decision !== null && "Your turn", title);
    if (drawnHeaderKey !== headerKey(view)) showHead(view);
    redraw(timedOut, timeoutNotice(view));
    redraw(
      statusPanel,
      view.status === "waiting" && waitingRoom(table),
      isOver(view) && finalPanel(view, table.feed, game, signal),
    );
    stage.element.hidden = !hasStarted(table.feed, view.n);
    stage.show(view, table.feed);
    showFooter(view);
    feedList.show(table.feed.slice(0, view.n));
    if (view.you !== null && !side.querySelector(".chat")) side.append(chat(id, unread, signal));
    if (isOver(view) && !isTyping()) {
      statusPanel.querySelector("section")?.focus({ preventScroll: true });
      statusPanel.scrollIntoView({ block: "nearest" });
    }
    if (!document.hidden) markSeen(id, view.n);
  }

  /** @param {View} view */
  function showHead(view) {
    drawnHeaderKey = headerKey(view);
    const controls = [
      unread,
      h("button", { class: "always", key: "rules", onclick: () => showRules(title, game) }, "Rules"),
      h("button", { key: "share", onclick: () => openDialog("Share", shareLink(view)) }, "Share"),
      isPlaying(view) && actionButton("Resign", () => resign(table, pacer), { class: "danger" }),
    ];
    redraw(head, heading(title, view, "", controls));
  }

  /** @param {View} view */
  function showFooter(view) {
    const rule = view.status === "playing" && h("p", { class: "muted" }, clockWords(view.clock));
    redraw(footer, isPlaying(view) && planner.forcedSwitch(), rule);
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

  function catchUp() {
    showMissedEntries();
    plan.refresh().catch(report);
  }

  table.onchange = () => Promise.all([pacer.catchUp(), plan.follow()]).catch(report);
  plan.onchange = () => {
    stage.refresh();
    showFooter(pacer.shown);
  };
  document.addEventListener("visibilitychange", () => document.hidden || catchUp(), { signal });
  feedList.show(table.feed.slice(0, table.view.n));
  showMissedEntries();
  show(table.view);
  table.poll();
  return [
    head,
    h(
      "div",
      { class: "table-layout" },
      h("div", { class: "stack" }, timedOut, absence, statusPanel, stage.element, footer),
      side,
    ),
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
    dismissButton(dismiss),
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
