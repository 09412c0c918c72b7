/** Draws a table that is waiting for players, with controls to sit, leave and cancel. */

/** @import { Seat, View } from "../shell/types.js" */
/** @import { LiveTable } from "./live.js" */

import { playerMenuButton } from "../moderation/player-menu.js";
import { callWithRetry } from "../shell/api.js";
import { giveUpSeat } from "../shell/changes.js";
import { confirmed } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { actionButton } from "../shell/forms.js";
import { programMark, seatMark } from "../shell/marks.js";
import { goTo, pageSignal } from "../shell/navigation.js";
import { clearNotice } from "../shell/notices.js";
import { takeSeat } from "../shell/seating.js";
import { requirePlayer } from "../shell/sign-in.js";
import { refreshPage } from "../shell/site.js";
import { me } from "../shell/storage.js";
import { clockWords } from "../shell/terms.js";
import { briefMoment } from "../shell/time.js";
import { counted } from "../shell/words.js";
import { confirmWalkover } from "../tournament/walkover.js";
import { changeSeat } from "./seat-dialog.js";
import { shareLink } from "./sharing.js";

const SEAT_STATUS = { player: "Seated", bot: "Ready", kept: "Invited", open: "", closed: "" };

/** @param {LiveTable} table */
export function waitingRoom(table) {
  const { view } = table;
  const empty = view.seats.filter(({ kind }) => kind !== "player" && kind !== "bot").length;
  const own = view.seats.find((seat) => seat.player && seat.player === me()?.id);
  const has = (/** @type {Seat["kind"]} */ wanted) => view.seats.some(({ kind }) => kind === wanted);
  const filler = view.creator === me()?.id ? "you fill" : "the table's creator fills";
  return h(
    "section",
    { class: "panel stack waiting-room" },
    h("h2", {}, `Waiting for ${counted(empty, "player")}`),
    h(
      "p",
      { class: "muted" },
      "The game starts by itself when every seat is taken.",
      has("closed") && ` A seat that was given up stays closed until ${filler} it.`,
    ),
    view.sit_by &&
      h(
        "p",
        {},
        h("b", {}, "Sit down by ", briefMoment(view.sit_by), ". "),
        "A seat that is still empty then is a walkover: its player ranks last, and a bot takes their place.",
      ),
    h("p", {}, h("b", {}, "Clock: "), clockWords(view.clock)),
    !me() &&
      has("kept") &&
      h(
        "p",
        { class: "row" },
        "Is one of these seats kept for you?",
        actionButton("Sign in and sit down", () => sit(table, null), { class: "primary" }),
      ),
    h(
      "ul",
      { class: "rows" },
      view.seats.map((seat) => seatRow(table, seat, own)),
    ),
    !view.tournament && shareLink(view),
    h(
      "div",
      { class: "row" },
      own && actionButton(own.kind === "kept" ? "Decline" : "Leave my seat", () => leave(view)),
      isMineToChange(view) && actionButton("Cancel the table", () => cancel(table), { class: "danger" }),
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
  const status = seat.departed ? "Walkover" : !free && SEAT_STATUS[seat.kind];
  const name = seat.kind === "open" ? "Open seat" : seat.kind === "closed" ? "Closed seat" : seat.name;
  const change = seat.kind === "closed" ? "Fill" : "Change";
  return h(
    "li",
    {},
    seatMark(seat.seat),
    h(
      "span",
      { class: "grow" },
      h(seat.player || seat.level ? "b" : "span", {}, h("bdi", {}, name)),
      seat.bot && [" ", programMark()],
      status && [" ", h("span", { class: ["tag", seat.kind !== "kept" && "good"] }, status)],
    ),
    seat.player && playerMenuButton({ player: seat.player, name }, { key: `seat-${seat.seat}` }),
    free && actionButton("Sit here", () => sit(table, seat.seat), { class: "primary", key: `sit-${seat.seat}` }),
    isMineToChange(table.view) &&
      actionButton(change, () => changeSeat(table, seat), {
        class: seat.kind === "closed" && "primary",
        key: `change-${seat.seat}`,
        "aria-label": `${change}: ${name}`,
      }),
  );
}

/**
 * @param {LiveTable} table
 * @param {number | null} seat With null, only a seat that is kept for the player is taken.
 */
async function sit(table, seat) {
  const signal = pageSignal();
  if (me()) return table.accept(await takeSeat(table.view.id, seat, signal));
  await requirePlayer({ returning: seat === null });
  try {
    await takeSeat(table.view.id, seat, signal);
  } finally {
    // All that the page holds and waits for is a spectator's.
    if (!signal.aborted) refreshPage();
  }
}

/** @param {View} view */
function isMineToChange({ creator, tournament }) {
  return creator === me()?.id && !tournament;
}

/** @param {View} view */
async function leave(view) {
  const signal = pageSignal();
  if (view.tournament && !(await confirmWalkover())) return;
  await giveUpSeat(view.id);
  // The page's poll may have been refused now that the player has left, so clear that notice.
  clearNotice();
  goTo("/", signal);
}

/** @param {LiveTable} table */
async function cancel(table) {
  if (await confirmed("Cancel this table?", "Everyone loses their seat, and no game is played.", "Cancel it")) {
    await table.accept(await callWithRetry("DELETE", table.path, { until: pageSignal() }));
  }
}
