/** The choice between playing live and playing over days. */

/** @import { Offered, OptionValue } from "../shell/types.js" */

import { h } from "../shell/dom.js";
import { setOption } from "../shell/options.js";

/**
 * @typedef {"live" | "over_days"} Pace
 * @typedef {Record<Pace, {options: Record<string, OptionValue>, clock: {per_move: number, vacation: number}}>} Paces
 * @typedef {Offered & {paces: Paces}} PacedGame
 */

/** @type {Pace[]} */
export const PACES = ["live", "over_days"];
export const PACE_NAMES = { live: "Live", over_days: "Over days" };
const HINTS = { live: "Everyone stays until the end.", over_days: "Each moves when they have time." };

/**
 * Puts a pace's values in a form's fields, for those of the game's options that depend on the pace.
 * @param {HTMLFormElement} form
 * @param {PacedGame} game
 * @param {Pace} pace
 */
export function setPaceOptions(form, { options, paces }, pace) {
  for (const [name, option] of Object.entries(options))
    if (paces.live.options[name] !== paces.over_days.options[name])
      setOption(form, name, option, paces[pace].options[name]);
}

/** @param {(pace: Pace) => void} chosen Called when a pace is chosen, and not when it is only shown. */
export function paceChoice(chosen) {
  const radios = PACES.map((pace) =>
    h("input", { type: "radio", name: "pace", value: pace, onchange: () => chosen(pace) }),
  );
  const cards = PACES.map((pace, at) =>
    h("label", {}, radios[at], h("b", {}, PACE_NAMES[pace]), " ", h("small", { class: "muted" }, HINTS[pace])),
  );
  /** @param {Pace} pace */
  function show(pace) {
    radios[PACES.indexOf(pace)].checked = true;
  }
  return {
    element: h("fieldset", {}, h("legend", {}, "Pace"), h("div", { class: "paces" }, cards)),
    show,
    /** @param {Pace} pace */
    choose(pace) {
      show(pace);
      chosen(pace);
    },
  };
}
