/** Stops the second half of a double tap or click from reaching a control that was not there for the first. */

import { h } from "../shell/dom.js";

// The usual limit for a double click, in milliseconds, and how far apart a finger's two taps may land, in pixels.
const WITHIN = 500;
const REACH = 32;
const SAMPLED = [-REACH, -REACH / 2, 0, REACH / 2, REACH];
const CONTROLS = "button, a, label, input, select, summary, [role=button]";

/** Guards every later tap that is made at a table, or that leads to one. */
export function guardDoubleTaps() {
  addEventListener("click", watchAfter, { capture: true });
}

/**
 * Covers the place of a tap as soon as the controls there change, until the time for a second tap has passed.
 * @param {MouseEvent} tap
 */
function watchAfter({ detail, target, clientX: x, clientY: y }) {
  const byKeyboard = detail === 0;
  if (byKeyboard || (target instanceof Element && target.matches(".tap-guard"))) return;
  const before = controlsAround(x, y);
  const cover = h("div", {
    class: "tap-guard",
    vars: { x: `${x}px`, y: `${y}px`, reach: `${REACH}px` },
    onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
  });
  const observer = new MutationObserver(() => {
    // An open dialog makes everything outside it ignore the pointer.
    const parent = document.querySelector("dialog:modal") ?? document.body;
    if (cover.parentNode === parent || !document.querySelector(".stage.live")) return;
    if (cover.parentNode || controlsAround(x, y) !== before) parent.append(cover);
  });
  observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  setTimeout(() => {
    observer.disconnect();
    cover.remove();
  }, WITHIN);
}

/**
 * Names the controls around a point. The same button counts as another once it would answer another decision.
 * @param {number} x
 * @param {number} y
 */
function controlsAround(x, y) {
  const controls = SAMPLED.flatMap((across) =>
    SAMPLED.map((down) => document.elementFromPoint(x + across, y + down)?.closest(CONTROLS)),
  );
  const names = controls.map((control) => [
    control?.closest(".stage")?.getAttribute("data-decision"),
    control?.getAttribute("data-key"),
    control?.textContent,
    control?.matches(".primary:enabled"),
  ]);
  return JSON.stringify(names);
}
