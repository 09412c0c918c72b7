/** Checks a plan's move against its plan, as far as that can be done without the game's rules. */

/** @import { RecordEntry } from "./checks.js" */

import { canonical } from "./hashing.js";

/**
 * Returns what is wrong with an entry's plan, or null. Which of a step's actions were legal, and whether a forced move
 * was the only legal one, is left to `kifu verify`.
 * @param {RecordEntry} entry
 * @param {RecordEntry[]} earlier The entries before it.
 */
export function planError(entry, earlier) {
  const { type, by, plan, step, seat, action } = entry;
  const planned = type === "moved" && by === "plan";
  if (planned !== "plan" in entry || (!planned && "step" in entry))
    return "A move holds a plan if a plan made it, and not otherwise.";
  if (!planned) return null;
  if (!isReadable(plan) || plan.seen < 1 || plan.seen > earlier.length) return "No player can have sent this plan.";
  const since = earlier.slice(plan.seen);
  if (since.some(({ type }) => type === "restored")) return "A restore from a backup had ended this plan.";
  if (!("step" in entry)) return plan.forced ? null : "This is a forced move, and the plan did not allow those.";
  const last = since.findLast((other) => other.type === "moved" && other.seat === seat);
  if (step !== stepAfter(last, plan)) return "This step of the plan was meant for another move.";
  const listed = plan.steps[step]?.some((each) => canonical(each) === canonical(action));
  return listed ? null : "This move is not in its step of the plan.";
}

/**
 * The step that answers a seat's next move. There is none after any move that was not the step before.
 * @param {RecordEntry | undefined} last The seat's last move since the plan was made.
 * @param {object} plan
 * @returns {number | undefined}
 */
function stepAfter(last, plan) {
  if (!last) return 0;
  return Number.isInteger(last.step) && canonical(last.plan) === canonical(plan) ? last.step + 1 : undefined;
}

/**
 * @param {any} plan
 * @returns {plan is {steps: unknown[][], forced: boolean, seen: number}}
 */
function isReadable(plan) {
  const { steps, forced, seen } = plan ?? {};
  return Array.isArray(steps) && steps.every(Array.isArray) && typeof forced === "boolean" && Number.isInteger(seen);
}
