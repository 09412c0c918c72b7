/**
 * Tells the server which view a player has seen, so that no notice repeats it.
 *
 * A tab that was left open also draws each view. So a view counts as seen only if the player has just opened the table,
 * or does something in the page after it was drawn.
 */

/** @import { View } from "./types.js" */

import { call, report } from "./api.js";
import { dismissNotice } from "./service-worker.js";

const SIGNS_OF_PRESENCE = ["pointerdown", "pointermove", "keydown", "wheel"];

/**
 * Returns a function to call with each view as it is drawn.
 * @param {AbortSignal} signal
 * @returns {(view: View) => void}
 */
export function reportShownViews(signal) {
  /** @type {View | null} */
  let unreported = null;
  let reported = "";
  let justOpened = true;

  function playerIsHere() {
    if (!unreported || document.hidden) return;
    const { id, n } = unreported;
    reported = subjectOf(unreported);
    unreported = null;
    // If this is lost, the player only gets a notice that they did not need.
    call("PUT", `/tables/${id}/shown`, { body: { n } }).catch((error) => report(error, () => {}));
    dismissNotice(id);
  }

  // A browser also sends `pointermove` when the page changes under a pointer that is at rest.
  const onSign = (/** @type {Event} */ event) =>
    (event.type === "pointermove" && event instanceof MouseEvent && !event.movementX && !event.movementY) ||
    playerIsHere();
  for (const sign of SIGNS_OF_PRESENCE) addEventListener(sign, onSign, { signal, capture: true, passive: true });

  return (view) => {
    const isNews = view.you !== null && view.status !== "waiting" && subjectOf(view) !== reported;
    unreported = isNews && (!reported || view.decision || view.status !== "playing") ? view : null;
    if (justOpened && document.hasFocus()) playerIsHere();
    justOpened = false;
  };
}

/**
 * What a notice about this view would tell of: a decision, the start or the end.
 * @param {View} view
 */
function subjectOf({ status, decision }) {
  return `${status} ${decision?.id}`;
}
