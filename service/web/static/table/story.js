/** The feed, as a list of what happened. */

/** @import { Entry, Game } from "../shell/types.js" */

import { h } from "../shell/dom.js";
import { seatMark } from "../shell/marks.js";

/** @type {Record<string, string>} */
const FLAGS = {
  timeout: "Timeout",
  stand_in: "Stand-in",
  forfeited: "Forfeit",
  resigned: "Resigned",
  extended: "Time given back",
};

/**
 * What is unusual about an entry, if anything is.
 * @param {Entry} entry
 * @returns {string | undefined}
 */
export function flagOf(entry) {
  return FLAGS[entry.by ?? entry.type];
}

/**
 * @param {Entry} entry
 * @param {Game} game
 */
export function told(entry, game) {
  const flag = flagOf(entry);
  const facts = entry.facts.map((fact) => game.reword?.(fact.text) ?? fact.text);
  const sentences = flag || !facts.length ? [entry.text, ...facts] : facts;
  return [
    entry.seat === undefined ? h("span", { class: "mark" }) : seatMark(entry.seat),
    h(
      "span",
      { class: "sentences" },
      flag && h("span", { class: "tag warn" }, flag),
      sentences.map((sentence) => h("span", {}, sentence)),
    ),
  ];
}

/**
 * Adds to a scrolling list, and stays at its end unless the reader has scrolled back.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} items
 */
export function appendFollowing(list, items) {
  const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  list.append(...items);
  if (atEnd) requestAnimationFrame(() => list.scrollTo(0, list.scrollHeight));
}

export class Story {
  #game;
  #seen;
  #length = 0;

  /**
   * @param {Game} game
   * @param {number} [seen] The last entry shown on an earlier visit, if there have been others since.
   */
  constructor(game, seen) {
    this.#game = game;
    this.#seen = seen;
    this.element = h("ol", { class: "story", tabindex: 0, "aria-live": "polite", "aria-label": "What happened" });
  }

  /** @param {Entry[]} feed */
  show(feed) {
    const items = feed.slice(this.#length).flatMap((entry) => {
      const item = h("li", { class: "told" }, told(entry, this.#game));
      return entry.n - 1 === this.#seen ? [h("li", { class: "divider" }, "Since you last looked"), item] : item;
    });
    this.#length = feed.length;
    appendFollowing(this.element, items);
  }
}
