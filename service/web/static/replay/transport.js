/** The replay's playback controls: the slider, the step buttons and keys, and play and pause. */

/** @import { Entry, Game } from "../shell/types.js" */

import { h, svg } from "../shell/dom.js";
import { select } from "../shell/forms.js";
import { readStored } from "../shell/storage.js";
import { markOf } from "../table/feed.js";
import { PACES, pauseAfter } from "../table/pacing.js";

const SHORTEST_PAUSE = 200;
const ICONS = {
  First: "M5 5h2.5v14H5zM19 5v14L8.5 12z",
  Back: "M15 4.5l1.8 1.8-5.7 5.7 5.7 5.7-1.8 1.8-7.5-7.5z",
  Play: "M7 4.5v15l13-7.5z",
  Pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  Forward: "M9 4.5L7.2 6.3l5.7 5.7-5.7 5.7 1.8 1.8 7.5-7.5z",
  Last: "M16.5 5H19v14h-2.5zM5 5v14l10.5-7z",
};

export class Transport {
  #feed;
  #game;
  #show;
  /** @type {HTMLInputElement} */
  #slider;
  #toggle;
  #counter = h("output", { class: "counter", "aria-live": "off" });
  /** The entry last asked for. Steps count from it, so that quick presses add up. */
  #wanted = 1;
  #shown = 1;
  #requests = 0;
  #playing = false;
  #timer = 0;

  /**
   * @param {Entry[]} feed
   * @param {Game} game
   * @param {(n: number) => Promise<boolean>} show Resolves to whether the position is now on the board.
   * @param {AbortSignal} signal
   */
  constructor(feed, game, show, signal) {
    this.#feed = feed;
    this.#game = game;
    this.#show = show;
    const oninput = () => this.goTo(this.#slider.valueAsNumber);
    this.#slider = h("input", { type: "range", min: 1, max: feed.length, "aria-label": "Position", oninput });
    this.#toggle = button("Play", () => this.play(!this.#playing), "primary");
    const buttons = [
      button("First", () => this.goTo(1)),
      button("Back", () => this.goTo(this.#wanted - 1)),
      this.#toggle,
      button("Forward", () => this.goTo(this.#wanted + 1)),
      button("Last", () => this.goTo(feed.length)),
    ];
    this.element = h(
      "div",
      { class: "transport" },
      h("div", { class: "row" }, buttons),
      h("div", { class: "track" }, this.#slider, ticks(feed)),
      this.#counter,
      incidents(feed, (n) => this.goTo(n)),
    );
    addEventListener("keydown", (event) => this.#press(event), { signal });
    signal.addEventListener("abort", () => this.play(false));
  }

  /** @param {number} n */
  goTo(n) {
    this.play(false);
    return this.#move(n);
  }

  /** Shows the same position again, as when the viewer has changed. */
  refresh() {
    return this.#move(this.#wanted);
  }

  /** @param {boolean} playing */
  play(playing) {
    this.#playing = playing;
    clearTimeout(this.#timer);
    const name = playing ? "Pause" : "Play";
    this.#toggle.ariaLabel = name;
    this.#toggle.title = name;
    this.#toggle.querySelector("path")?.setAttribute("d", ICONS[name]);
    if (playing) this.#move(this.#wanted < this.#feed.length ? this.#wanted : 1);
  }

  /** @param {number} n */
  async #move(n) {
    const last = this.#feed.length;
    const request = ++this.#requests;
    const wanted = Math.max(1, Math.min(n, last));
    clearTimeout(this.#timer);
    this.#wanted = wanted;
    const succeeded = await this.#show(wanted);
    if (succeeded) this.#shown = wanted;
    this.#counter.value = `${this.#shown} of ${last}`;
    if (request !== this.#requests) return;
    this.#wanted = this.#shown;
    this.#slider.value = `${this.#shown}`;
    if (!succeeded || wanted === last) this.play(false);
    if (!this.#playing) return;
    const pause = PACES[readStored("pace") ?? "normal"] * pauseAfter(this.#game, this.#feed[wanted - 1]);
    this.#timer = setTimeout(() => this.#move(wanted + 1), Math.max(pause, SHORTEST_PAUSE));
  }

  /**
   * The keys step even while a menu has focus, as one does after a choice. Up and Down are left to the menu.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.altKey || event.ctrlKey || event.metaKey || target.closest("dialog")) return;
    const to = { ArrowLeft: this.#wanted - 1, ArrowRight: this.#wanted + 1, Home: 1, End: this.#feed.length }[
      event.key
    ];
    if (to !== undefined) this.goTo(to);
    else if (event.key === " " && !target.closest("button, select, summary")) this.play(!this.#playing);
    else return;
    event.preventDefault();
  }
}

/**
 * @param {keyof ICONS} name
 * @param {() => unknown} onclick
 * @param {string} [kind]
 */
function button(name, onclick, kind) {
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
  return h("button", { class: ["icon", kind], "aria-label": name, title: name, onclick }, icon);
}

/** @param {Entry[]} feed */
function ticks(feed) {
  return feed.filter(markOf).map((entry) =>
    h("i", {
      class: ["tick", entry.by === "stand_in" && "minor"],
      title: `${entry.n}: ${entry.text}`,
      vars: { share: (entry.n - 1) / (feed.length - 1) },
    }),
  );
}

/**
 * Draws a menu of the marked entries. A bot may stand in for many moves, so a run of stand-ins is listed once.
 * @param {Entry[]} feed
 * @param {(n: number) => void} goTo
 */
function incidents(feed, goTo) {
  const flagged = feed.filter(markOf).filter(({ by }, place, all) => by !== "stand_in" || all[place - 1]?.by !== by);
  if (!flagged.length) return null;
  const onchange = () => jump.value && goTo(Number(jump.value));
  const options = [["", "▲ Marked entries"], ...flagged.map(({ n, text }) => [n, `${n}: ${text}`])];
  const jump = select({ class: "small", "aria-label": "Go to a marked entry", onchange }, options);
  return jump;
}
