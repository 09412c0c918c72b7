/** The replay page. Its URL holds the entry number and the viewer. */

/** @import { Entry, Game, View, PageContext } from "../shell/types.js" */

import { chart, scorePoints } from "../replay/chart.js";
import { explain } from "../replay/explanation.js";
import { Transport } from "../replay/transport.js";
import { get, getAll, report } from "../shell/api.js";
import { h, redraw } from "../shell/dom.js";
import { actionButton, field, select } from "../shell/forms.js";
import { loadGame, titleOf } from "../shell/games.js";
import { setTitle } from "../shell/site.js";
import { moment, withLocalTimes } from "../shell/time.js";
import { entryContents, markOf } from "../table/feed.js";
import { heading, showRules } from "../table/heading.js";
import { isOver } from "../table/live.js";
import { resultPanel } from "../table/result.js";
import { Stage } from "../table/stage.js";

// Browsers refuse a page that rewrites its address many times a second.
const URL_DEBOUNCE = 150;

/** @param {PageContext} context */
export async function page({ parts: [id], query, signal }) {
  const path = `/tables/${id}`;
  /** @type {View} */
  const now = await get(path, {}, signal);
  const [game, title] = await Promise.all([loadGame(now.game), titleOf(now.game)]);
  let seat = isOver(now) ? (query.get("seat") ?? `${now.you ?? "all"}`) : null;
  let feed = await feedOf(seat);
  let chosenSeat = seat;
  setTitle("Replay", title);

  const stage = new Stage(now.game, game);
  const transport = new Transport(feed, game, show, signal);
  const caption = h("div", { class: "row caption", "aria-live": "polite" });
  const feedList = h("ol", { class: "story", tabindex: 0, "aria-label": "What happened" }, feed.map(feedItem));
  const scores = h("figure", { class: "panel stack chart", hidden: !(now.result && game.score) });
  const started = feed.find(({ type }) => type === "started")?.n ?? 1;
  const viewers = [["all", "Everything shown"], ...now.seats.map(({ seat, name }) => [seat, `As ${name} saw it`])];
  const viewerMenu = select({ onchange: changeViewer }, viewers, seat ?? undefined);
  let shown = 1;
  let pending = new AbortController();
  let addressTimer = 0;

  /**
   * @param {string | null} viewer
   * @returns {Promise<Entry[]>}
   */
  async function feedOf(viewer, until = signal) {
    const entries = await getAll(`${path}/entries`, { seat: viewer }, until);
    return entries.slice(0, now.n).map((entry) => ({ ...entry, text: withLocalTimes(entry.text) }));
  }

  /**
   * Shows a position through the chosen seat's eyes, and returns true. If that fails, the page stays as it was.
   * @param {number} n
   */
  async function show(n) {
    pending.abort();
    pending = new AbortController();
    const until = AbortSignal.any([signal, pending.signal]);
    const answers = await Promise.all([
      get(path, { at: n, seat: chosenSeat }, until),
      chosenSeat === seat ? feed : feedOf(chosenSeat, until),
    ]).catch(report);
    if (until.aborted) return false;
    if (!answers) {
      chosenSeat = seat;
      viewerMenu.value = `${seat}`;
      return false;
    }
    const [view, theirs] = answers;
    if (theirs !== feed) redraw(feedList, theirs.map(feedItem));
    [seat, feed, shown] = [chosenSeat, theirs, n];
    stage.show(view, feed);
    redraw(caption, captionFor(now, view, feed[n - 1], game));
    scores.style.setProperty("--played", `${(n - 1) / (now.n - 1)}`);
    markCurrent(feedList, n);
    clearTimeout(addressTimer);
    const address = `#${path}/replay?at=${n}${seat === null ? "" : `&seat=${seat}`}`;
    // The user may have navigated to another page that has not been drawn yet.
    const updateUrl = () =>
      !signal.aborted && location.hash.startsWith(`#${path}/replay`) && history.replaceState(null, "", address);
    addressTimer = setTimeout(updateUrl, URL_DEBOUNCE);
    return true;
  }

  /** @param {Entry} entry */
  function feedItem(entry) {
    const props = { class: "entry", tabindex: -1, onclick: () => transport.goTo(entry.n) };
    return h("li", {}, h("button", props, entryContents(entry, game), h("small", { class: "muted" }, entry.n)));
  }

  function changeViewer() {
    chosenSeat = viewerMenu.value;
    transport.refresh();
  }

  await transport.goTo(Number.parseInt(query.get("at") ?? "", 10) || started);
  if (query.has("play")) transport.play(true);
  if (now.result && game.score) {
    const name = h("figcaption", {}, h("h2", {}, game.scoreName ?? "Score"));
    redraw(scores, name, h("p", { class: "muted" }, "Drawing the chart…"));
    scorePoints(now, game.score, started, signal)
      .then((points) =>
        redraw(
          scores,
          name,
          chart(now, points, (n) => transport.goTo(n)),
        ),
      )
      .catch(report);
  }
  requestAnimationFrame(() => markCurrent(feedList, shown));

  const chooser =
    seat === null
      ? h("small", { class: "muted" }, "Other seats' views open when the game is over.")
      : field("View", viewerMenu);
  return [
    heading(title, now, "/replay", h("button", { onclick: () => showRules(title, game) }, "Rules")),
    h(
      "div",
      { class: "table-layout" },
      h(
        "div",
        { class: "stack" },
        h("div", { class: "panel stack close controls" }, transport.element, caption),
        stage.element,
      ),
      h("aside", {}, h("section", { class: "panel scroller" }, chooser, feedList)),
    ),
    scores,
    isOver(now) && resultPanel(now),
  ];
}

/**
 * @param {View} now
 * @param {View} then The table after the entry.
 * @param {Entry} entry
 * @param {Game} game
 */
function captionFor(now, then, entry, game) {
  const flag = markOf(entry);
  const seats = entry.type === "vacation" ? [] : then.seats;
  const gist = (!flag && entry.facts[0]?.text) || withLocalTimes(entry.text);
  return [
    h(
      "span",
      { class: "grow" },
      flag && [h("span", { class: "tag warn" }, flag), " "],
      entry.by === "plan" && [h("span", { class: "tag" }, "Planned"), " "],
      game.reword?.(gist) ?? gist,
      " ",
      h("small", { class: "muted" }, moment(entry.at, "medium")),
      seats.map(
        ({ name, away_until }) =>
          away_until &&
          h("span", { class: "away muted" }, h("bdi", {}, name), " is away until ", moment(away_until), "."),
      ),
    ),
    isOver(now) && actionButton("Explain", () => explain(now.id, entry.n, game), { class: "small" }),
    now.you !== null &&
      h(
        "a",
        { class: "button small", key: "dispute", href: `#/tables/${now.id}/audit?dispute=${entry.n}` },
        "Dispute this",
      ),
  ];
}

/**
 * Marks entry `n` as current and scrolls the list to it. `scrollIntoView` would also scroll the page on a phone.
 * @param {HTMLElement} feedList
 * @param {number} n
 */
function markCurrent(feedList, n) {
  feedList.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = /** @type {HTMLElement} */ (feedList.children[n - 1]);
  item.ariaCurrent = "step";
  feedList.scrollTo(0, item.offsetTop - (feedList.clientHeight - item.clientHeight) / 2);
}
