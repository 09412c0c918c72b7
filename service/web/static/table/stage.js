/** The element that a game draws into, live or in a replay. It builds the scene and sends moves. */

/** @import { Action, Entry, Fact, Game, View } from "../shell/types.js" */

import { report } from "../shell/api.js";
import { h, redraw } from "../shell/dom.js";
import { clearNotice, notify } from "../shell/notices.js";
import { hasStarted } from "./live.js";
import { plate, prompt } from "./plate.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
const CLICK_FOLLOWS_WITHIN = 50;

export class Stage {
  #id;
  #game;
  #move;
  /** @type {{view: View, feed: Entry[]} | undefined} */
  #shown;
  #draft = {};
  /** The decision that a move has been sent for. Its view may still be displayed for a while afterwards. */
  #answered = 0;
  #pressed = false;
  #stale = false;

  /**
   * @param {string} id
   * @param {Game} game
   * @param {(decision: number, action: Action) => Promise<void>} [move] Left out in a replay.
   */
  constructor(id, game, move) {
    this.#id = id;
    this.#game = game;
    this.#move = move;
    this.element = h("section", { class: "stage", "aria-label": "The table", onkeydown: move && moveFocus });
    this.element.addEventListener("pointerdown", (event) => event.button === 0 && this.#deferRedraws());
  }

  /**
   * @param {View} view
   * @param {Entry[]} feed It may go beyond the view.
   */
  show(view, feed) {
    const before = this.#shown?.view;
    if (before?.decision?.id !== view.decision?.id) this.#draft = {};
    this.#shown = { view, feed: feed.slice(0, view.n) };
    this.#stale = true;
    if (!this.#pressed) this.#draw(before?.n === view.n - 1 ? feed[view.n - 1].facts : []);
  }

  /** Defers redraws until the pointer is released, because an element replaced during a press gets no click. */
  #deferRedraws() {
    const release = new AbortController();
    const resume = () => {
      this.#pressed = false;
      if (this.#stale) this.#draw();
    };
    const released = () => {
      release.abort();
      setTimeout(resume, CLICK_FOLLOWS_WITHIN);
    };
    clearNotice();
    this.#pressed = true;
    for (const end of ["pointerup", "pointercancel", "contextmenu"])
      addEventListener(end, released, { signal: release.signal });
  }

  /** @param {Fact[]} [fresh] */
  #draw(fresh = []) {
    if (!this.#shown) return;
    this.#stale = false;
    const { view, feed } = this.#shown;
    const live = Boolean(this.#move);
    const legal = live && view.decision && view.decision.id !== this.#answered ? view.decision.legal : [];
    this.element.dataset.n = `${view.n}`;
    if (!hasStarted(feed, view.n)) return redraw(this.element, prompt(view, false, "The game has not started.", []));
    const sending = live && view.decision && !legal.length ? "Sending your move…" : undefined;
    const drawn = this.#game.draw({
      view,
      feed,
      fresh,
      legal,
      draft: this.#draft,
      redraw: () => this.#draw(),
      send: (action) => legal.length && this.#send(view, action),
      explain: notify,
      plate: (seat, ...details) => plate(view, seat, live, details),
      prompt: (words, ...controls) => prompt(view, legal.length > 0, words ?? sending, controls),
    });
    // The game's stylesheet selects by its id, and must not apply to the plain table.
    const plain = drawn instanceof Element && drawn.matches("[data-plain]");
    if (plain) delete this.element.dataset.game;
    else this.element.dataset.game = this.#id;
    this.element.classList.toggle("my-turn", legal.length > 0);
    redraw(this.element, drawn);
  }

  /**
   * @param {View} view
   * @param {Action} action
   */
  async #send({ decision }, action) {
    if (!decision || decision.id === this.#answered) return;
    this.#answered = decision.id;
    clearNotice();
    this.#draw();
    try {
      await this.#move?.(decision.id, action);
    } catch (error) {
      this.#answered = 0;
      this.#draw();
      report(error, (words) => notify(this.#game.reword?.(words) ?? words));
    }
  }
}

/**
 * Moves focus to the next or previous usable piece when an arrow key is pressed.
 * @param {KeyboardEvent & {currentTarget: HTMLElement, target: HTMLElement}} event
 */
function moveFocus(event) {
  const step = ARROWS[event.key];
  if (!step || event.altKey || event.metaKey || event.target.matches("input, select, textarea")) return;
  const pieces = /** @type {HTMLElement[]} */ ([...event.currentTarget.querySelectorAll(".legal, .chosen")]);
  const from = pieces.indexOf(event.target);
  pieces.at(from < 0 ? 0 : (from + step) % pieces.length)?.focus();
  event.preventDefault();
}
