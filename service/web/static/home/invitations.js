/** Lists the player's invitations. Anyone can send one, so only a few are shown until the player asks for all. */

/** @import { Summary } from "../shell/types.js" */
/** @import { GamesById } from "./rows.js" */

import { playerMenuButton } from "../moderation/player-menu.js";
import { Refusal } from "../shell/api.js";
import { giveUpSeat, hideTable } from "../shell/changes.js";
import { confirmed } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { actionButton } from "../shell/forms.js";
import { notify } from "../shell/notices.js";
import { acceptInvitation } from "../shell/seating.js";
import { counted } from "../shell/words.js";
import { confirmWalkover } from "../tournament/walkover.js";
import { tableRow } from "./rows.js";

const SHOWN_AT_FIRST = 2;
const WITHDRAWN = [403, 404, 409];
const UNREADABLE = ["table_damaged", "game_unavailable"];

/**
 * Returns a function that draws the rows and the buttons below them.
 * @param {GamesById} gamesById
 * @param {() => void} redrawPage
 */
export function invitationList(gamesById, redrawPage) {
  let shown = SHOWN_AT_FIRST;
  function showAll() {
    shown = Number.POSITIVE_INFINITY;
    redrawPage();
  }
  return (/** @type {Summary[]} */ invitations) => [
    h(
      "ul",
      { class: "rows" },
      pairingsFirst(invitations)
        .slice(0, shown)
        .map((table) => tableRow(gamesById, table, answers(table))),
    ),
    invitations.length > SHOWN_AT_FIRST &&
      h(
        "div",
        { class: "row" },
        invitations.length > shown && h("button", { key: "all", onclick: showAll }, `Show all ${invitations.length}`),
        // One tap must not lose a tournament's games.
        !invitations.every(isPairing) &&
          actionButton("Decline all", () => declineAll(invitations.filter((table) => !isPairing(table)))),
      ),
  ];
}

/** @param {Summary} table */
function isPairing({ tournament }) {
  return tournament !== null;
}

/**
 * A tournament's seat is lost if it is overlooked, so no other invitation may hide it.
 * @param {Summary[]} invitations
 */
function pairingsFirst(invitations) {
  return invitations.toSorted((a, b) => Number(isPairing(b)) - Number(isPairing(a)));
}

/** @param {Summary} table */
function answers(table) {
  // A list names a table's creator only if they have a seat.
  const name = table.seats.find(({ player }) => player === table.creator)?.name ?? "the sender";
  return [
    actionButton("Accept", () => accept(table), { class: "primary", key: `accept-${table.id}` }),
    actionButton("Decline", () => decline(table), { key: `decline-${table.id}` }),
    playerMenuButton({ player: table.creator, name }, { key: table.id }),
  ];
}

/** @param {Summary} table */
async function accept(table) {
  try {
    if (await acceptInvitation(table.id)) return;
  } catch (error) {
    if (!(error instanceof Refusal && WITHDRAWN.includes(error.status))) throw error;
  }
  hideTable(table);
  notify("That invitation is no longer open.");
}

/**
 * An invitation that the server no longer has, or cannot read, is cleared too.
 * @param {Summary} table
 */
async function decline(table) {
  if (isPairing(table) && !(await confirmWalkover())) return;
  await giveUpSeat(table.id).catch((error) => {
    if (!(error instanceof Refusal && (WITHDRAWN.includes(error.status) || UNREADABLE.includes(error.code))))
      throw error;
  });
  hideTable(table);
}

/** @param {Summary[]} invitations */
async function declineAll(invitations) {
  const question = `Decline ${counted(invitations.length, "invitation")}?`;
  if (!(await confirmed(question, "You give up the seat that is kept for you at each table.", "Decline them"))) return;
  for (const table of invitations) await decline(table);
}
