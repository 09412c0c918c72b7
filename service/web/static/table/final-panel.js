/** The result on the table page, with what follows from it: the rating, the rematch, the audit and any dispute. */

/** @import { Dispute } from "../audit/disputes.js" */
/** @import { Entry, Game, View } from "../shell/types.js" */

import { auditInBrowser } from "../audit/checks.js";
import { briefSummary } from "../audit/summary.js";
import { explain } from "../replay/explanation.js";
import { get, nullIfNotFound, report } from "../shell/api.js";
import { h, redraw } from "../shell/dom.js";
import { actionButton } from "../shell/forms.js";
import { titleOf } from "../shell/games.js";
import { rematch } from "../shell/seating.js";
import { sleep } from "../shell/time.js";
import { counted, listed } from "../shell/words.js";
import { followDisputes } from "./open-disputes.js";
import { resultPanel } from "./result.js";

// Ratings are worked out just after a game ends or is ruled on, so they are read again after each of these pauses.
const RATING_PAUSES = [0, 1000, 4000];
const REMATCH_PAUSE = { first: 2000, longest: 30_000, growth: 1.2 };

/**
 * @param {View} view
 * @param {Entry[]} feed
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export function finalPanel(view, feed, game, signal) {
  const checked = h("p", { class: "checked muted", role: "status" }, "Checking the record…");
  const audit = `#/tables/${view.id}/audit`;
  auditInBrowser(view.id, view, signal)
    .then((own) => redraw(checked, briefSummary(own), " ", h("a", { href: audit }, "See the audit")))
    .catch(report);
  const [rating, offer, next] = [h("p", { class: "rating" }), h("p", { role: "status" }), h("div", { class: "row" })];
  const replay = view.result && h("a", { class: "button", key: "replay", href: replayOf(view) }, "Watch the replay");
  const forfeits = feed.filter(({ type }) => type === "forfeited").map((entry) => forfeitLink(view, entry, game));
  const parts = [forfeits, rating, offer, next, checked];
  const panel = h("div", {}, resultPanel(view, ...parts));

  /** @param {View | null} offered */
  function showRematch(offered) {
    const [words, control] = rematchOffer(view, offered);
    offer.textContent = words;
    redraw(next, control, replay);
  }

  /** @param {Dispute[]} disputes */
  function showDisputes(disputes) {
    if (!disputes.length) return;
    const open = disputes.filter(({ ruling }) => !ruling).length;
    const words = open ? `Waiting for a ruling on ${counted(open, "dispute")}.` : "Every dispute has been ruled on.";
    const link = h("a", { href: audit }, "See the disputes");
    const status = h("p", { class: "disputed", role: "status" }, words, " ", link);
    const ruling = disputes[0].ruling_in_force;
    redraw(panel, resultPanel({ ...view, ruling }, ...parts, status));
    if (ruling?.at !== view.ruling?.at) showRating(view, rating, signal).catch(report);
  }

  redraw(next, replay);
  if (view.rated) showRating(view, rating, signal).catch(report);
  if (view.you !== null) followDisputes(view, showDisputes, signal).catch(report);
  if (view.you !== null && view.result) followRematch(view, showRematch, signal).catch(report);
  return panel;
}

/** @param {View} view */
function replayOf({ id }) {
  return `#/tables/${id}/replay`;
}

/**
 * @param {View} view
 * @param {Entry} entry
 * @param {Game} game
 */
function forfeitLink(view, { n, text }, game) {
  /** @param {Event} event */
  function onclick(event) {
    event.preventDefault();
    explain(view.id, n, game).catch(report);
  }
  return h("p", {}, text, " ", h("a", { href: `${replayOf(view)}?at=${n}`, onclick }, "See the missed deadline"));
}

/**
 * Shows what the game did to the viewer's rating, and links to the game's leaderboard.
 * @param {View} view
 * @param {HTMLElement} line
 * @param {AbortSignal} signal
 */
async function showRating(view, line, signal) {
  const board = h("a", { href: `#/leaderboards/${view.game}` }, `See the leaderboard for ${await titleOf(view.game)}`);
  const player = view.seats.find(({ seat }) => seat === view.you)?.player;
  const words = h("span");
  redraw(line, words, view.rated && board);
  for (const pause of player ? RATING_PAUSES : []) {
    await sleep(pause, signal);
    /** @type {{items: {table: string, rating: number, change: number}[]}} */
    const { items } = await get(`/players/${player}/ratings`, { game: view.game, limit: 1000 }, signal);
    const own = items.find(({ table }) => table === view.id);
    const change = own?.change ? `${own.change > 0 ? "+" : "−"}${Math.abs(own.change)}` : "no change";
    words.textContent = own ? `Your rating after this game: ${own.rating} (${change}). ` : "";
  }
}

/**
 * Calls `show` with the rematch on offer, or null, and again when that changes. It asks less often as time passes.
 * @param {View} view
 * @param {(offered: View | null) => void} show
 * @param {AbortSignal} signal
 */
async function followRematch(view, show, signal) {
  const { first, longest, growth } = REMATCH_PAUSE;
  let shown = /** @type {View | null} */ (null);
  show(shown);
  for (let pause = first; !signal.aborted; pause = Math.min(pause * growth, longest)) {
    /** @type {View | null} */
    const offered = document.hidden ? shown : await get(`/tables/${view.id}/rematch`, {}, signal).catch(nullIfNotFound);
    if (offered?.id !== shown?.id || offered?.n !== shown?.n) show(offered);
    shown = offered;
    await sleep(pause, signal);
  }
}

/**
 * @param {View} view
 * @param {View | null} offered
 * @returns {[string, HTMLElement]}
 */
function rematchOffer(view, offered) {
  const join = (/** @type {string} */ words) =>
    actionButton(words, () => rematch(view), { class: "primary", key: "rematch" });
  if (!offered) return ["", join("Rematch")];
  const own = view.seats[Number(view.you)].player;
  const seated = offered.seats.filter(({ kind }) => kind === "player").map(({ name }) => name);
  if (offered.seats.some(({ kind, player }) => kind === "kept" && player === own)) {
    const offerers = `${listed(seated)} ${seated.length > 1 ? "offer" : "offers"} a rematch.`;
    return [seated.length ? offerers : "A rematch is on offer.", join("Accept the rematch")];
  }
  return [
    offered.status === "waiting" ? "A rematch is waiting for its players." : "The rematch is being played.",
    h("a", { class: "button", key: "rematch", href: `#/tables/${offered.id}` }, "Go to the rematch"),
  ];
}
