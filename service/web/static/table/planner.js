/** The controls for making a plan, confirming it, seeing it and withdrawing it. A drawing only proposes the steps. */

/** @import { Child } from "../shell/dom.js" */
/** @import { Action, Game, Plan, View } from "../shell/types.js" */
/** @import { OwnPlan } from "./plan.js" */

import { actionWords } from "../shell/action-words.js";
import { report } from "../shell/api.js";
import { confirmed, openDialog } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { actionButton, form } from "../shell/forms.js";
import { isPlaying } from "./live.js";
import { prompt } from "./plate.js";

const FORCED = "Play forced moves for me";
const FORCED_WARNING =
  "Whenever you have only one legal move, it is played at once, even if that is now. The others see that it was " +
  "planned, so this can tell them something, such as that you had no choice.";
const HOW_IT_IS_PLAYED =
  "It is played the moment that your turn comes, without asking you again. Until then you can withdraw it, and the " +
  "other players cannot see it.";

export class Planner {
  /** Whether the viewer has begun a plan, and has not yet confirmed or dropped it. */
  begun = false;
  /** Called when `begun` changes. */
  onchange = () => {};
  #plan;
  #game;

  /**
   * @param {OwnPlan} plan
   * @param {Game} game
   */
  constructor(plan, game) {
    this.#plan = plan;
    this.#game = game;
  }

  /** @param {View} view */
  isOffered(view) {
    return !view.decision && this.#plan.isAhead(view) && Boolean(this.#game.canPlan?.(view));
  }

  /** @param {View} view */
  beginButton(view) {
    if (this.begun || this.#plan.current.steps.length || !this.isOffered(view)) return null;
    return h("button", { key: "plan-begin", onclick: () => this.#setBegun(true) }, "Plan ahead");
  }

  /**
   * @param {View} view
   * @param {string} words
   * @param {Action[][]} steps
   * @param {Child[]} controls
   */
  prompt(view, words, steps, controls) {
    const review = () => this.#review(view, steps);
    return prompt(view, true, words, [
      ...controls,
      h("button", { class: "primary", key: "plan-review", disabled: !steps.length, onclick: review }, "Review plan"),
      h("button", { key: "plan-cancel", onclick: () => this.#setBegun(false) }, "Cancel"),
    ]);
  }

  /**
   * The prompt for a turn that came while a plan was being made. The pieces wait for it, or a tap meant for the plan
   * would be a move.
   * @param {View} view
   */
  interruption(view) {
    const resume = h("button", { class: "legal", key: "resume", onclick: () => this.#setBegun(false) }, "Play my turn");
    return prompt(view, true, "Your turn has come, so no plan was made.", [resume]);
  }

  /**
   * Shows the steps that are still to be played.
   * @param {View} view
   */
  pending(view) {
    const plan = this.#plan.current;
    if (!plan.steps.length || !isPlaying(view)) return null;
    return h(
      "div",
      { class: "plan", role: "group", "aria-label": "Your plan" },
      h("p", {}, h("b", {}, "Your plan. "), this.#sentences(plan, view).join(" ")),
      actionButton("Withdraw", () => this.#plan.amend({ steps: [] })),
    );
  }

  forcedSwitch() {
    const { forced } = this.#plan.current;
    /** @param {Event} event */
    const toggle = async (event) => {
      event.preventDefault();
      if (forced || (await confirmed(`${FORCED}?`, FORCED_WARNING, "Play them")))
        await this.#plan.amend({ forced: !forced }).catch(report);
    };
    return h(
      "label",
      { class: "forced" },
      h("input", { type: "checkbox", key: "forced", checked: forced, onclick: toggle }),
      h("span", {}, FORCED, " ", h("small", { class: "muted" }, "This can tell the others that you had no choice.")),
    );
  }

  /** @param {boolean} begun */
  #setBegun(begun) {
    this.begun = begun;
    this.onchange();
  }

  /**
   * @param {View} view
   * @param {Action[][]} steps
   */
  #review(view, steps) {
    const plan = { steps, forced: this.#plan.current.forced };
    const confirm = async () => {
      await this.#plan.replace(view, plan);
      dialog.addEventListener("close", () => this.#setBegun(false));
      dialog.close();
    };
    const sentences = this.#sentences(plan, view).map((sentence) => h("li", {}, sentence));
    const dialog = openDialog(
      "Confirm your plan",
      form(
        confirm,
        h("div", { class: "prose" }, h("ul", {}, sentences)),
        h("p", { class: "muted" }, HOW_IT_IS_PLAYED, plan.forced && " A forced move is still played without asking."),
        h(
          "div",
          { class: "row end" },
          h("button", { type: "button", autofocus: true, onclick: () => dialog.close() }, "Change it"),
          h("button", { class: "primary" }, "Confirm the plan"),
        ),
      ),
    );
  }

  /**
   * @param {Plan} plan
   * @param {View} view
   */
  #sentences(plan, view) {
    const spell = (/** @type {Action} */ action) => this.#game.reword?.(actionWords(action)) ?? actionWords(action);
    const plainly = (/** @type {Action[]} */ step, /** @type {number} */ index) =>
      `${index ? "Then" : "Next move"}: ${step.map(spell).join(", or else ")}.`;
    return this.#game.planWords?.(plan, view) ?? [...plan.steps.map(plainly), "If that is not legal, you are asked."];
  }
}
