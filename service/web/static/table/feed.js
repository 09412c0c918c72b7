/** Draws the feed as a list of sentences. */

/** @import { Entry, Game } from "../shell/types.js" */

import { h } from "../shell/dom.js";
import { seatMark } from "../shell/marks.js";
import { withLocalTimes } from "../shell/time.js";

/** @type {Record<string, string>} */
const FLAGS = {
  timeout: "Timeout",
  stand_in: "Stand-in",
  forfeited: "Forfeit",
  resigned: "Resigned",
  extended: "Time given back",
  restored: "Restored from a backup",
};

/** @type {Record<string, string>} */
const LABELS = { plan: "Planned", vacation: "Time off", declined: "Declined", assigned: "Seat changed" };

/**
 * The warning label of an entry such as a timeout or a resignation, or undefined for an ordinary entry.
 * @param {Entry} entry
 * @returns {string | undefined}
 */
function flagOf(entry) {
  return FLAGS[entry.by ?? entry.type];
}

/**
 * The label of an entry that the replay marks on its slider, or undefined.
 * @param {Entry} entry
 */
export function markOf(entry) {
  return entry.type === "vacation" ? LABELS.vacation : flagOf(entry);
}

/**
 * @param {Entry} entry
 * @param {Game} game
 */
export function entryContents(entry, game) {
  const flag = flagOf(entry);
  const label = LABELS[entry.by ?? entry.type];
  const facts = entry.facts.map((fact) => game.reword?.(fact.text, fact, entry) ?? fact.text);
  const sentences = flag || !facts.length ? [withLocalTimes(entry.text), ...facts] : facts;
  return [
    entry.seat === undefined ? h("span", { class: "mark" }) : seatMark(entry.seat),
    h(
      "span",
      { class: "sentences" },
      flag && h("span", { class: "tag warn" }, flag),
      label && h("span", { class: "tag" }, label),
      sentences.map((sentence) => h("span", {}, sentence)),
    ),
  ];
}

/**
 * Wraps a list in a box that stays scrolled to its end, unless the reader has scrolled back.
 * @param {string} label
 * @param {HTMLElement} list
 */
export function log(label, list) {
  return h("div", { class: "log", role: "log", tabindex: 0, "aria-label": label }, list);
}

export class FeedList {
  #game;
  #divider = h("li", { class: "divider" }, "Since you last looked");
  /** @type {HTMLElement[]} */
  #items = [];
  #list = h("ol", { class: "story" });
  element = log("What happened", this.#list);

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {Entry[]} feed */
  show(feed) {
    const added = feed
      .slice(this.#items.length)
      .map((entry) => h("li", { class: "entry" }, entryContents(entry, this.#game)));
    this.#items.push(...added);
    this.#list.append(...added);
  }

  /** @param {number} n The last entry that the viewer had seen. */
  markAfter(n) {
    this.#items[n - 1].after(this.#divider);
  }
}
