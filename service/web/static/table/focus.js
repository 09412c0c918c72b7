/** Moves focus about the stage, and scrolls so that the next control is not off screen or under the action bar. */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
const PIECES = ".legal, .chosen";
const BUTTONS = ".primary, .recap button, .action-bar :is(button:not(.piece), a)";

/**
 * Lets the arrow keys go round the stage's controls, from anywhere on the page that has no other use for them.
 * @param {HTMLElement} stage
 * @param {AbortSignal} signal
 */
export function followKeys(stage, signal) {
  addEventListener("keydown", (event) => moveFocus(stage, event), { signal });
  // A key that is held down would go on to use each piece that the focus moves to.
  stage.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  /** @type {string | undefined} */
  let lastKey;
  stage.addEventListener("focusin", ({ target }) => {
    const focused = /** @type {HTMLElement} */ (target);
    // Each redraw focuses the same control again, which must not undo the player's own scrolling.
    const moved = focused.dataset.key !== lastKey;
    lastKey = focused.dataset.key;
    if (moved && lastKey && focused.matches(":focus-visible")) reveal(stage, focused);
  });
}

/**
 * Gives the focus to the prompt if no control has it, so that it still has a ring while the player waits.
 * @param {HTMLElement} stage
 */
export function restFocus(stage) {
  const prompt = stage.querySelector(".prompt");
  if (document.activeElement === stage && prompt instanceof HTMLElement) prompt.focus({ preventScroll: true });
}

/**
 * Scrolls to the recap, or else to the first usable piece if none can be seen. It leaves alone a player who is typing,
 * or has scrolled away from the table.
 * @param {HTMLElement} stage
 */
export function revealNext(stage) {
  const floor = barTop(stage);
  const isSeen = (/** @type {Element} */ piece) => {
    const { top, bottom } = piece.getBoundingClientRect();
    return piece.closest(".action-bar") || (top >= 0 && bottom <= floor);
  };
  const wanted = [...stage.querySelectorAll(stage.querySelector(".recap") ? ".recap" : ".legal")];
  if (floor > 0 && !isTyping() && wanted.length && !wanted.some(isSeen)) reveal(stage, wanted[0]);
}

/**
 * Scrolls to the part of the table that a drawing has marked as needed to choose a move, unless a recap is being read.
 * @param {HTMLElement} stage
 */
export function revealNeeded(stage) {
  const needed = stage.querySelector(".needed");
  const isChoosing = stage.querySelector(".prompt.mine") && !stage.querySelector(".recap");
  if (needed && isChoosing && barTop(stage) > 0 && !isTyping()) reveal(stage, needed);
}

export function isTyping() {
  return Boolean(document.activeElement?.matches("textarea, input:not([type=radio], [type=checkbox])"));
}

/**
 * @param {HTMLElement} stage
 * @param {Element} element
 */
function reveal(stage, element) {
  stage.style.setProperty("--bar-height", `${stage.querySelector(".action-bar")?.clientHeight ?? 0}px`);
  element.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} stage */
function barTop(stage) {
  return stage.querySelector(".action-bar")?.getBoundingClientRect().top ?? innerHeight;
}

/**
 * @param {HTMLElement} stage
 * @param {KeyboardEvent} event
 */
function moveFocus(stage, event) {
  const [step, target] = [ARROWS[event.key], /** @type {HTMLElement} */ (event.target)];
  if (!step || event.altKey || event.metaKey || event.ctrlKey || event.shiftKey || event.defaultPrevented) return;
  if (target.closest("input, select, textarea, dialog") || scrollsSideways(target)) return;
  const usable = (/** @type {string} */ selector) =>
    /** @type {HTMLElement[]} */ ([...stage.querySelectorAll(selector)]).filter(
      (control) => control.checkVisibility() && !control.matches(":disabled, [aria-disabled=true]:not(.piece)"),
    );
  const pieces = usable(stage.querySelector(PIECES) ? PIECES : ".piece");
  const controls = [...new Set([...pieces, ...usable(BUTTONS)])];
  if (!controls.length) return;
  const from = controls.indexOf(target);
  controls.at(from < 0 ? Math.min(step, 0) : (from + step) % controls.length)?.focus();
  event.preventDefault();
}

/** @param {HTMLElement} element */
function scrollsSideways(element) {
  return element.scrollWidth > element.clientWidth && getComputedStyle(element).overflowX === "auto";
}
