/** Draws one table as a row of a list. */

/** @import { Child } from "../shell/dom.js" */
/** @import { Cover, Offered, Summary } from "../shell/types.js" */

import { h } from "../shell/dom.js";
import { me } from "../shell/storage.js";
import { clockWords } from "../shell/terms.js";
import { counted, listed } from "../shell/words.js";

/** @typedef {Map<string, Offered & Cover>} GamesById */

/**
 * @param {GamesById} gamesById
 * @param {Summary} table
 * @param {Child} status
 */
export function tableRow(gamesById, table, status) {
  const game = gamesById.get(table.game);
  const people = table.seats.filter(({ player }) => player && player !== me()?.id);
  const bots = table.seats.filter(({ kind }) => kind === "bot").length;
  const opponents = listed([...people.map(({ name }) => name), ...(bots ? [counted(bots, "bot")] : [])]);
  const notes = [opponents && `With ${opponents}`, clockWords(table.clock), table.rated && "Rated"];
  return h(
    "li",
    {},
    h(
      "a",
      { class: "table-link", href: `#/tables/${table.id}`, key: table.id },
      game?.emblem(),
      h(
        "span",
        {},
        h("b", {}, game?.title ?? table.game),
        h("small", { class: "muted" }, notes.filter(Boolean).join(" · ")),
      ),
    ),
    status,
  );
}

/** @param {Summary} table */
export function emptySeats({ seats }) {
  const open = seats.filter(({ kind }) => kind === "open").length;
  return open ? counted(open, "open seat") : `${seats.filter(({ kind }) => kind === "kept").length} invited`;
}
