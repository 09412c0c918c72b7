/** The panel that says how a hand or round was scored. The game gives its contents, and this decides when it is shown. */

/** @import { Entry, Game, View } from "../shell/types.js" */

import { h } from "../shell/dom.js";

/**
 * @param {Game} game
 * @param {Entry} entry
 */
export function endsRound({ recapAfter }, entry) {
  return entry.facts.some(({ type }) => type === recapAfter);
}

/**
 * The entry whose recap is due, or 0. At a live table it is due until the viewer's next move, however long that takes.
 * @param {Game} game
 * @param {View} view
 * @param {Entry[]} feed
 * @param {boolean} live
 */
export function recapDue(game, view, feed, live) {
  const n = feed.findLast((entry) => endsRound(game, entry))?.n ?? 0;
  const later = feed.slice(n);
  const untilOwnMove = live && view.status === "playing";
  const isPast = later.some(({ type, by, seat }) =>
    untilOwnMove ? by === "player" && seat === view.you : type === "moved",
  );
  return isPast ? 0 : n;
}

/**
 * @param {Game} game
 * @param {View} view
 * @param {Entry[]} feed It ends with the entry that ended the round.
 * @param {(() => void) | false} dismiss
 */
export function recapPanel(game, view, feed, dismiss) {
  const recap = game.recap?.(view, feed);
  if (!recap) return null;
  return h(
    "section",
    { class: "recap", "aria-label": recap.title },
    h(
      "header",
      {},
      h("h2", {}, recap.title),
      dismiss && h("button", { key: "recap-continue", onclick: dismiss }, "Continue"),
    ),
    recap.working,
  );
}
