/** Draws a table that is waiting for players, with controls to sit, leave and cancel. */

/** @import { Seat, View } from "../shell/types.js" */
/** @import { LiveTable } from "./live.js" */

import { call, callWithRetry } from "../shell/api.js";
import { confirmed } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { actionButton } from "../shell/forms.js";
import { seatMark } from "../shell/marks.js";
import { clearNotice } from "../shell/notices.js";
import { takeSeat } from "../shell/seating.js";
import { me } from "../shell/storage.js";
import { counted } from "../shell/words.js";
import { shareLink } from "./sharing.js";

const SEAT_STATUS = { player: "Seated", bot: "Ready", kept: "Invited", open: "", closed: "Closed" };

/** @param {LiveTable} table */
export function waitingRoom(table) {
  const { view } = table;
  const empty = view.seats.filter(({ kind }) => kind === "open" || kind === "kept").length;
  const own = view.seats.find((seat) => seat.player && seat.player === me()?.id);
  return h(
    "section",
    { class: "panel stack waiting-room" },
    h("h2", {}, `Waiting for ${counted(empty, "player")}`),
    h("p", { class: "muted" }, "The game starts by itself when every seat is taken."),
    h(
      "ul",
      { class: "rows" },
      view.seats.map((seat) => seatRow(table, seat, own)),
    ),
    shareLink(view),
    h(
      "div",
      { class: "row" },
      own && actionButton(own.kind === "kept" ? "Decline" : "Leave my seat", () => leave(view)),
      view.creator === me()?.id && actionButton("Cancel the table", () => cancel(table), { class: "danger" }),
    ),
    h(
      "details",
      { class: "more muted" },
      h("summary", {}, "How the deal is kept fair"),
      h(
        "p",
        {},
        "The server is already committed to its seed. Your browser adds a random one when you sit down, and checks both when the game is over. The commitment is ",
        h("code", {}, view.commitment),
        ".",
      ),
    ),
  );
}

/**
 * @param {LiveTable} table
 * @param {Seat} seat
 * @param {Seat} [own]
 */
function seatRow(table, seat, own) {
  const free = own ? seat === own && seat.kind === "kept" : seat.kind === "open";
  const sit = async () => table.accept(await takeSeat(table.view.id, seat.seat));
  return h(
    "li",
    {},
    seatMark(seat.seat),
    seat.kind === "open"
      ? h("span", { class: "grow muted" }, "Open seat")
      : h("b", { class: "grow" }, h("bdi", {}, seat.name)),
    free
      ? actionButton("Sit here", sit, { class: "primary", key: `sit-${seat.seat}` })
      : seat.kind !== "open" && h("span", { class: ["tag", seat.kind !== "kept" && "good"] }, SEAT_STATUS[seat.kind]),
  );
}

/** @param {View} view */
async function leave(view) {
  await call("DELETE", `/tables/${view.id}/seats/me`);
  // The page's poll may have been refused now that the player has left, so clear that notice.
  clearNotice();
  location.hash = "/";
}

/** @param {LiveTable} table */
async function cancel(table) {
  if (await confirmed("Cancel this table?", "Everyone loses their seat, and no game is played.", "Cancel it")) {
    await table.accept(await callWithRetry("DELETE", table.path));
  }
}
