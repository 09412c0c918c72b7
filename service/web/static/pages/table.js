/** A live table: its waiting room, its game, and then its result. */

/** @import { View, Visit } from "../shell/types.js" */

import { checkInBrowser } from "../audit/checks.js";
import { briefVerdict } from "../audit/verdicts.js";
import { get, insist, report } from "../shell/api.js";
import { confirmed, openDialog } from "../shell/dialogs.js";
import { h, redraw } from "../shell/dom.js";
import { actionButton, select } from "../shell/forms.js";
import { loadGame, titleOf } from "../shell/games.js";
import { lastSeen, markSeen, recall, remember } from "../shell/memory.js";
import { keptFor } from "../shell/receipts.js";
import { rematch } from "../shell/seating.js";
import { entitle } from "../shell/site.js";
import { counted, spelled } from "../shell/words.js";
import { chat } from "../table/chat.js";
import { heading, showRules } from "../table/heading.js";
import { hasStarted, isOver, LiveTable } from "../table/live.js";
import { PACES, Pacer } from "../table/pacing.js";
import { resultPanel } from "../table/result.js";
import { shareLink } from "../table/sharing.js";
import { Stage } from "../table/stage.js";
import { Story } from "../table/story.js";
import { waitingRoom } from "../table/waiting-room.js";

// More than a round of anyone's turns: from here on, skipping is worth a button.
const FAR_BEHIND = 8;

/** @param {Visit} visit */
export async function page({ parts: [id], signal }) {
  const table = await LiveTable.open(id, signal);
  const [game, title] = await Promise.all([loadGame(table.view.game), titleOf(table.view.game)]);
  signal.throwIfAborted();
  const stage = new Stage(table.view.game, game, (decision, action) =>
    table.move(decision, action).then(() => redraw(absence)),
  );
  const story = new Story(game);
  const pacer = new Pacer(table, game, show);
  const [head, absence, around] = [h("div"), h("div"), h("div")];
  const skip = h("button", { class: "skip", onclick: () => pacer.skip() }, "Skip to now");
  const happenings = h("header", { class: "heading" }, h("h2", {}, "What happened"), paceChooser());
  const side = h("aside", {}, h("section", { class: "panel scroller" }, happenings, story.element));
  let headFor = "";

  /** @param {View} view */
  function show(view) {
    if (signal.aborted) return;
    entitle(view.decision !== null && "Your turn", title);
    if (headFor !== standing(view)) showHead(view);
    redraw(around, view.status === "waiting" && waitingRoom(table), isOver(view) && ending(view, signal));
    stage.element.hidden = !hasStarted(table.feed, view.n);
    stage.show(view, table.feed);
    story.show(table.feed.slice(0, view.n));
    skip.hidden = pacer.behind < FAR_BEHIND;
    if (view.you !== null && !side.querySelector(".chat")) side.append(chat(id, signal));
    if (isOver(view)) around.scrollIntoView({ block: "nearest" });
    if (!document.hidden) markSeen(id, view.n);
  }

  /** @param {View} view */
  function showHead(view) {
    headFor = standing(view);
    const playing = view.status === "playing" && view.you !== null && !view.seats[view.you].departed;
    const controls = [
      h("button", { key: "rules", onclick: () => showRules(title, game) }, "Rules"),
      h("button", { key: "share", onclick: () => openDialog("Share", shareLink(view)) }, "Share"),
      playing && actionButton("Resign", () => resign(table, pacer), { class: "danger" }),
    ];
    redraw(head, heading(title, view, "", controls));
  }

  function noteAbsence() {
    const seen = lastSeen(id) ?? lastOwnMove(table);
    if (!seen || seen >= pacer.shown.n || !hasStarted(table.feed, seen)) return;
    story.markAfter(seen);
    redraw(
      absence,
      catchingUp(id, seen, pacer.shown.n, () => redraw(absence)),
    );
    markSeen(id, pacer.shown.n);
  }

  table.onchange = () => pacer.catchUp().catch(report);
  document.addEventListener("visibilitychange", () => document.hidden || noteAbsence(), { signal });
  story.show(table.feed.slice(0, table.view.n));
  noteAbsence();
  show(table.view);
  table.follow();
  return [
    head,
    h("div", { class: "table-layout" }, h("div", { class: "stack" }, absence, around, stage.element, skip), side),
  ];
}

/** @param {View} view */
function standing({ status, you, seats }) {
  return `${status} ${you} ${you !== null && seats[you].departed}`;
}

/**
 * On a device that has not shown this table, a player's last move is the last thing that they surely saw.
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
function catchingUp(id, seen, now, dismiss) {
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
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => remember("pace", target.value);
  return select({ class: "small", "aria-label": "Pace of play", onchange }, paces, recall("pace") ?? "normal");
}

/**
 * @param {LiveTable} table
 * @param {Pacer} pacer
 */
async function resign(table, pacer) {
  const consequence = "You will rank below everyone who stays. If they can play on, a bot takes your seat.";
  if (!(await confirmed("Resign this game?", consequence, "Resign"))) return;
  await table.accept(await insist("POST", `${table.path}/resign`));
  pacer.skip();
}

/**
 * @param {View} view
 * @param {AbortSignal} signal
 */
function ending(view, signal) {
  const checked = h("p", { class: "checked muted", role: "status" }, "Checking the record…");
  Promise.all([get(`/tables/${view.id}/record`, {}, signal), keptFor(view.id)])
    .then(([record, kept]) => checkInBrowser(view, record, kept))
    .then((checks) =>
      redraw(checked, briefVerdict(checks), " ", h("a", { href: `#/tables/${view.id}/audit` }, "See the audit")),
    )
    .catch(report);
  const next = h(
    "div",
    { class: "row" },
    view.result && view.you !== null && actionButton("Rematch", () => rematch(view), { class: "primary" }),
    view.result && h("a", { class: "button", href: `#/tables/${view.id}/replay` }, "Watch the replay"),
  );
  return resultPanel(view, next, checked);
}
