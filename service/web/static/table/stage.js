/** The element that a game draws into, live or in a replay. It builds the scene and sends moves. */

/** @import { Child } from "../shell/dom.js" */
/** @import { Action, Entry, Fact, Game, Scene, View } from "../shell/types.js" */
/** @import { Planner } from "./planner.js" */

import { report } from "../shell/api.js";
import { h, redraw } from "../shell/dom.js";
import { clearNotice, notify } from "../shell/notices.js";
import { followKeys, restFocus, revealNeeded, revealNext } from "./focus.js";
import { hasStarted, lastMoveOf } from "./live.js";
import { plate, prompt } from "./plate.js";
import { recapDue, recapPanel } from "./recap.js";

/**
 * @typedef {object} Live What a stage has at a live table, and not in a replay.
 * @property {(decision: number, action: Action) => Promise<void>} move
 * @property {Planner} planner
 * @property {() => Child} controls The page's own buttons, which are put beside the prompt.
 * @property {(view: View) => void} ondraw Called with each view as it is drawn, which a press can put off.
 * @property {AbortSignal} signal
 */

const CLICK_FOLLOWS_WITHIN = 50;

export class Stage {
  #id;
  #game;
  #live;
  /** @type {{view: View, feed: Entry[]} | undefined} */
  #shown;
  #draft = {};
  /** The decision that a move has been sent for. Its view may still be displayed for a while afterwards. */
  #answered = 0;
  /** The entry whose recap was last dismissed. */
  #dismissed = 0;
  /** The recap and the decision that the page was last scrolled to. */
  #revealed = "";
  #pressed = false;
  #stale = false;

  /**
   * @param {string} id
   * @param {Game} game
   * @param {Live} [live]
   */
  constructor(id, game, live) {
    this.#id = id;
    this.#game = game;
    this.#live = live;
    this.element = h("section", { class: ["stage", live && "live"], "aria-label": "The table" });
    this.element.addEventListener("pointerdown", (event) => event.button === 0 && this.#deferRedraws());
    if (!live) return;
    followKeys(this.element, live.signal);
    live.planner.onchange = () => {
      this.#draft = {};
      this.#draw();
    };
  }

  /**
   * @param {View} view
   * @param {Entry[]} feed It may go beyond the view.
   */
  show(view, feed) {
    const before = this.#shown;
    this.#shown = { view, feed: feed.slice(0, view.n) };
    const moved = before && lastMoveOf(view.you, before.feed) !== lastMoveOf(view.you, this.#shown.feed);
    if (moved || before?.view.decision?.id !== view.decision?.id) this.#draft = {};
    if (this.#live && (moved || view.status !== "playing")) this.#live.planner.begun = false;
    this.refresh(before?.view.n === view.n - 1 ? feed[view.n - 1].facts : []);
  }

  /**
   * Draws the same position again, as soon as no press is under way.
   * @param {Fact[]} [fresh]
   */
  refresh(fresh) {
    this.#stale = true;
    if (!this.#pressed) this.#draw(fresh);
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
    const { element } = this;
    const { view, feed } = this.#shown;
    element.dataset.n = `${view.n}`;
    this.#live?.ondraw(view);
    if (!hasStarted(feed, view.n)) return redraw(element, prompt(view, false, "The game has not started.", []));
    const scene = this.#scene(view, feed, fresh);
    const drawn = h("div", {}, this.#game.draw(scene));
    const bar = this.#takeActionBar(view, drawn);
    // The game's stylesheet selects by its id, and must not apply to the plain table.
    if (drawn.querySelector("[data-plain]")) delete element.dataset.game;
    else element.dataset.game = this.#id;
    element.dataset.decision = scene.legal.length ? `${view.decision?.id}` : "";
    element.classList.toggle("my-turn", scene.legal.length > 0);
    element.classList.toggle("playing", view.status === "playing");
    const due = recapDue(this.#game, view, feed, Boolean(this.#live));
    const recap = this.#recap(view, feed.slice(0, due));
    redraw(element, recap, [...drawn.childNodes], bar);
    if (!this.#live || view.status !== "playing") return;
    restFocus(element);
    const toReveal = recap ? `recap ${due}` : `${view.decision?.id} ${scene.planning}`;
    if (toReveal === this.#revealed) return;
    this.#revealed = toReveal;
    // The first drawing is made before the page is shown, which opens at its top so that any notice there is read.
    if (!element.isConnected) return void requestAnimationFrame(() => revealNext(element));
    revealNeeded(element);
    revealNext(element);
  }

  /**
   * @param {View} view
   * @param {Entry[]} feed
   * @param {Fact[]} fresh
   * @returns {Scene}
   */
  #scene(view, feed, fresh) {
    const planner = this.#live?.planner;
    const open = planner && view.decision?.id !== this.#answered ? view.decision : null;
    const legal = open && !planner?.begun ? open.legal : [];
    const sending = planner && view.decision && !open ? "Sending your move…" : undefined;
    return {
      view,
      feed,
      fresh,
      legal,
      planning: Boolean(planner?.begun && !view.decision && this.#game.canPlan?.(view)),
      draft: this.#draft,
      redraw: () => this.#draw(),
      send: (action) => legal.length && this.#send(view, action),
      explain: notify,
      plate: (seat, ...details) => plate(view, seat, Boolean(planner), details),
      prompt: (words, ...controls) =>
        open && planner?.begun
          ? planner.interruption(view)
          : prompt(view, legal.length > 0, words ?? sending, controls),
      planPrompt: (words, steps, ...controls) =>
        planner?.prompt(view, words, steps, controls) ?? prompt(view, false, undefined, []),
      actionBar: (...contents) => h("div", { class: "action-bar" }, ...contents),
    };
  }

  /**
   * Takes the action bar out of a drawing, or makes one from its prompt, and adds the plan and the page's buttons.
   * @param {View} view
   * @param {HTMLElement} drawn
   */
  #takeActionBar(view, drawn) {
    const bar = drawn.querySelector(".action-bar") ?? h("div", { class: "action-bar" });
    const words = drawn.querySelector(".prompt");
    bar.remove();
    if (words && !bar.contains(words)) bar.prepend(words);
    if (!this.#live) return bar;
    const { planner, controls } = this.#live;
    (words ?? bar).append(...h("div", {}, planner.beginButton(view), !planner.begun && controls()).children);
    bar.prepend(...h("div", {}, planner.pending(view)).children);
    return bar;
  }

  /**
   * @param {View} view
   * @param {Entry[]} feed Up to the entry whose recap is due. Empty if none is.
   */
  #recap(view, feed) {
    const dismissible = Boolean(this.#live) && view.status === "playing";
    if (!feed.length || (dismissible && feed.length === this.#dismissed)) return null;
    const dismiss = () => {
      this.#dismissed = feed.length;
      this.#draw();
    };
    return recapPanel(this.#game, view, feed, dismissible && dismiss);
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
      await this.#live?.move(decision.id, action);
    } catch (error) {
      this.#answered = 0;
      this.#draw();
      report(error, (words) => notify(this.#game.reword?.(words) ?? words));
    }
  }
}
