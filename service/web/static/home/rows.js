/** A table in a list. */

/** @import { Child } from "../shell/dom.js" */
/** @import { Cover, Offered, Summary } from "../shell/types.js" */

import { h } from "../shell/dom.js";
import { me } from "../shell/memory.js";
import { clockWords } from "../shell/terms.js";
import { counted, listed } from "../shell/words.js";

/** @typedef {Map<string, Offered & Cover>} Shelf The games, by id. */

/**
 * @param {Shelf} shelf
 * @param {Summary} table
 * @param {Child} standing
 */
export function tableRow(shelf, table, standing) {
  const game = shelf.get(table.game);
  const people = table.seats.filter(({ player }) => player && player !== me()?.id);
  const bots = table.seats.filter(({ kind }) => kind === "bot").length;
  const company = listed([...people.map(({ name }) => name), ...(bots ? [counted(bots, "bot")] : [])]);
  const notes = [company && `With ${company}`, clockWords(table.clock), table.rated && "Rated"];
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
    standing,
  );
}

/** @param {Summary} table */
export function emptySeats({ seats }) {
  const open = seats.filter(({ kind }) => kind === "open").length;
  return open ? counted(open, "open seat") : `${seats.filter(({ kind }) => kind === "kept").length} invited`;
}
