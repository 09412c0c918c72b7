/** A game, entry by entry. Its address names the position and whose eyes it is seen through. */

/** @import { Entry, Game, View, Visit } from "../shell/types.js" */

import { chart, scorePoints } from "../replay/chart.js";
import { explain } from "../replay/explanation.js";
import { Transport } from "../replay/transport.js";
import { get, getAll, report } from "../shell/api.js";
import { h, redraw } from "../shell/dom.js";
import { actionButton, field, select } from "../shell/forms.js";
import { loadGame, titleOf } from "../shell/games.js";
import { entitle } from "../shell/site.js";
import { moment } from "../shell/time.js";
import { heading, showRules } from "../table/heading.js";
import { isOver } from "../table/live.js";
import { resultPanel } from "../table/result.js";
import { Stage } from "../table/stage.js";
import { flagOf, told } from "../table/story.js";

// Browsers refuse a page that rewrites its address many times a second.
const ADDRESS_SETTLES = 150;

/** @param {Visit} visit */
export async function page({ parts: [id], query, signal }) {
  const path = `/tables/${id}`;
  /** @type {View} */
  const now = await get(path, {}, signal);
  const [game, title] = await Promise.all([loadGame(now.game), titleOf(now.game)]);
  let seat = isOver(now) ? (query.get("seat") ?? `${now.you ?? "all"}`) : null;
  let feed = await feedOf(seat);
  entitle("Replay", title);

  const stage = new Stage(now.game, game);
  const transport = new Transport(feed, game, show, signal);
  const caption = h("div", { class: "row caption", "aria-live": "polite" });
  const story = h("ol", { class: "story", "aria-label": "What happened" }, feed.map(storyItem));
  const scores = h("figure", { class: "panel stack chart", hidden: !(now.result && game.score) });
  const started = feed.find(({ type }) => type === "started")?.n ?? 1;
  let asking = new AbortController();
  let addressTimer = 0;

  /**
   * @param {string | null} eyes
   * @returns {Promise<Entry[]>}
   */
  async function feedOf(eyes) {
    return (await getAll(`${path}/entries`, { seat: eyes }, signal)).slice(0, now.n);
  }

  /** @param {number} n */
  async function show(n) {
    asking.abort();
    asking = new AbortController();
    try {
      stage.show(await get(path, { at: n, seat }, AbortSignal.any([signal, asking.signal])), feed);
    } catch (error) {
      return report(error);
    }
    redraw(caption, about(now, feed[n - 1], game));
    scores.style.setProperty("--played", `${(n - 1) / (now.n - 1)}`);
    pointAt(story, n);
    clearTimeout(addressTimer);
    const address = `#${path}/replay?at=${n}${seat === null ? "" : `&seat=${seat}`}`;
    // The visitor may have set off for another page, which has not been drawn yet.
    const readdress = () =>
      !signal.aborted && location.hash.startsWith(`#${path}/replay`) && history.replaceState(null, "", address);
    addressTimer = setTimeout(readdress, ADDRESS_SETTLES);
  }

  /** @param {Entry} entry */
  function storyItem(entry) {
    const props = { class: "told", tabindex: -1, onclick: () => transport.goTo(entry.n) };
    return h("li", {}, h("button", props, told(entry, game), h("small", { class: "muted" }, entry.n)));
  }

  /** @param {{target: HTMLSelectElement}} change */
  async function lookThrough({ target }) {
    const eyes = target.value;
    const theirs = await feedOf(eyes);
    if (eyes !== target.value) return;
    [seat, feed] = [eyes, theirs];
    redraw(story, feed.map(storyItem));
    await show(transport.n);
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
  requestAnimationFrame(() => pointAt(story, transport.n));

  const eyes = [["all", "Everything shown"], ...now.seats.map(({ seat, name }) => [seat, `As ${name} saw it`])];
  const chooser =
    seat === null
      ? h("small", { class: "muted" }, "Other seats' views open when the game is over.")
      : field("View", select({ onchange: (change) => lookThrough(change).catch(report) }, eyes, seat));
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
      h("aside", {}, h("section", { class: "panel scroller" }, chooser, story)),
    ),
    scores,
    isOver(now) && resultPanel(now),
  ];
}

/**
 * @param {View} now
 * @param {Entry} entry
 * @param {Game} game
 */
function about(now, entry, game) {
  const flag = flagOf(entry);
  const gist = (!flag && entry.facts[0]?.text) || entry.text;
  return [
    h(
      "span",
      { class: "grow" },
      flag && [h("span", { class: "tag warn" }, flag), " "],
      game.reword?.(gist) ?? gist,
      " ",
      h("small", { class: "muted" }, moment(entry.at, "medium")),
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
 * Scrolls the list alone: `scrollIntoView` would drag the page along on a phone.
 * @param {HTMLElement} story
 * @param {number} n
 */
function pointAt(story, n) {
  story.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = /** @type {HTMLElement} */ (story.children[n - 1]);
  item.ariaCurrent = "step";
  story.scrollTo(0, item.offsetTop - (story.clientHeight - item.clientHeight) / 2);
}
