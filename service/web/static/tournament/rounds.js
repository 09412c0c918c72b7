/** Draws a tournament's rounds, and the tables at which the player has yet to sit down. */

/** @import { Tournament, TournamentSeat, TournamentTable } from "./types.js" */

import { h } from "../shell/dom.js";
import { actionButton } from "../shell/forms.js";
import { takeSeat } from "../shell/seating.js";
import { me } from "../shell/storage.js";
import { countdown } from "../shell/time.js";
import { counted, listed } from "../shell/words.js";

/**
 * @param {Tournament} tournament
 * @param {() => Promise<void>} refresh
 */
export function seatsToTake({ tables }, refresh) {
  const own = tables.filter(
    ({ sit_by, seats }) =>
      sit_by && seats.some(({ player, seated, departed }) => player === me()?.id && !seated && !departed),
  );
  if (!own.length) return null;
  async function sit() {
    try {
      for (const { id } of own) await takeSeat(id, null);
    } finally {
      await refresh();
    }
  }
  const [first] = own.map(({ sit_by }) => `${sit_by}`).sort();
  return h(
    "section",
    { class: "panel stack verdict warn" },
    h("h2", {}, own.length > 1 ? `${own.length} tables are waiting for you` : "A table is waiting for you"),
    h("p", {}, "Sit down within ", h("b", {}, countdown(first)), ", or you rank last there."),
    h(
      "div",
      {},
      actionButton(own.length > 1 ? "Sit down at all of them" : "Sit down", sit, { class: "primary", key: "sit" }),
    ),
  );
}

/**
 * A Swiss shows its latest round first, since only that one is being played.
 * @param {Tournament} tournament
 */
export function roundPanels({ tables, byes, format }) {
  const numbers = [...new Set(tables.map(({ round }) => round))];
  return (format === "swiss" ? numbers.toReversed() : numbers).map((number) => {
    const resting = byes.filter(({ round }) => round === number);
    const names = listed(resting.map(({ name }) => `\u2068${name}\u2069`));
    return h(
      "section",
      { class: "panel stack close" },
      h("h2", {}, `Round ${number}`),
      h("ul", { class: "rows" }, tables.filter(({ round }) => round === number).map(tableRow)),
      resting.length > 0 && h("p", { class: "muted" }, `Bye, for ${counted(resting[0].points, "point")}: ${names}`),
    );
  });
}

/**
 * @param {TournamentTable} table
 * @param {number} index
 */
function tableRow(table, index) {
  const [words, tone] = progress(table);
  const seats = table.seats.toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  return h(
    "li",
    { class: "pairing" },
    h(
      "div",
      { class: "heading" },
      h(
        "a",
        { href: `#/tables/${table.id}`, key: table.id },
        h("span", { class: "unseen" }, `Round ${table.round}, `),
        `Table ${index + 1}`,
      ),
      h("span", { class: ["tag", tone] }, words),
    ),
    h(
      "ul",
      {},
      seats.map((seat) => seatRow(seat, table)),
    ),
  );
}

/**
 * @param {TournamentSeat} seat
 * @param {TournamentTable} table
 */
function seatRow({ player, name, seated, departed, points }, { status }) {
  const note = departed ?? (status === "waiting" && !seated && "not seated yet");
  return h(
    "li",
    { class: player === me()?.id && "own" },
    h("span", { class: "grow" }, h("bdi", {}, name), note && [" ", h("small", { class: "muted" }, note)]),
    points !== null && h("span", {}, counted(points, "point")),
  );
}

/** @param {TournamentTable} table */
function progress({ status, verdict, damaged }) {
  if (damaged) return ["Damaged: scored as a bye", "bad"];
  if (verdict === "void") return ["Ruled void", "bad"];
  if (verdict === "replaced") return ["Result replaced by a ruling", "warn"];
  return status === "waiting" ? ["Waiting", "warn"] : status === "playing" ? ["Playing", "good"] : ["Finished", ""];
}
