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
  if (!atEnd) return;
  list.scrollTo(0, list.scrollHeight);
  // A list that is not on the page yet has no height to scroll.
  if (!list.isConnected) requestAnimationFrame(() => list.scrollTo(0, list.scrollHeight));
}

export class Story {
  #game;
  #divider = h("li", { class: "divider" }, "Since you last looked");
  /** @type {HTMLElement[]} */
  #items = [];

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.element = h("ol", { class: "story", tabindex: 0, "aria-live": "polite", "aria-label": "What happened" });
  }

  /** @param {Entry[]} feed */
  show(feed) {
    const added = feed.slice(this.#items.length).map((entry) => h("li", { class: "told" }, told(entry, this.#game)));
    this.#items.push(...added);
    appendFollowing(this.element, added);
  }

  /** @param {number} n The last entry that the viewer had seen. */
  markAfter(n) {
    this.#items[n - 1].after(this.#divider);
  }
}
