/** Draws a tournament that has not started: who has entered, and the controls of its players and its organiser. */

/** @import { Change, Standing, Tournament } from "./types.js" */

import { confirmed } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { actionButton } from "../shell/forms.js";
import { programMark } from "../shell/marks.js";
import { requirePlayer } from "../shell/sign-in.js";
import { me } from "../shell/storage.js";
import { duration } from "../shell/time.js";
import { counted } from "../shell/words.js";
import { linkToShare } from "../table/sharing.js";

const LONGEST_TIME_TO_SIT = 14 * 86400;
const WHO_MAY = {
  public: "Anyone can watch and enter. It is in the list of tournaments.",
  unlisted: "Whoever has the link can watch and enter.",
  private: "Whoever has the link can enter until the start. Only its organiser and players can see it.",
};

/**
 * @param {Tournament} tournament
 * @param {Change} change
 */
export function entries(tournament, change) {
  const { id, clock, entered, format, player_count, capacity, seats, standings, visibility } = tournament;
  const organising = tournament.organiser === me()?.id;
  const timeToSit = duration(Math.min(clock.per_move ?? clock.bank ?? 0, LONGEST_TIME_TO_SIT));
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, `${counted(player_count, "player")} so far`),
    h(
      "p",
      { class: "muted" },
      `It needs ${seats}, and has room for ${capacity}. `,
      format === "league" ? "Every round opens at the start. " : "Each round opens when the last is over. ",
      `You then have ${timeToSit} to sit down at each of your tables, or you rank last there.`,
    ),
    h(
      "ul",
      { class: "rows" },
      standings.map((player) => entrant(player, organising, change)),
    ),
    h(
      "div",
      { class: "row" },
      entered ? actionButton("Withdraw", () => change("DELETE", "/players/me"), { key: "entry" }) : enterButton(change),
      organising && [
        actionButton("Start", () => start(tournament, change), {
          class: entered && "primary",
          disabled: player_count < seats,
        }),
        actionButton("Cancel the tournament", () => cancel(change), { class: "danger" }),
      ],
    ),
    linkToShare("Link to this tournament", `/tournaments/${id}`, WHO_MAY[visibility]),
  );
}

/** @param {Change} change */
export function enterButton(change) {
  async function enter() {
    await requirePlayer();
    await change("POST", "/players");
  }
  return actionButton("Enter", enter, { class: "primary", key: "entry" });
}

/**
 * @param {Standing} entrant
 * @param {boolean} organising
 * @param {Change} change
 */
function entrant({ player, name, bot }, organising, change) {
  const own = player === me()?.id;
  async function remove() {
    if (await confirmed(`Remove ${name}?`, "They cannot enter this tournament again.", "Remove them"))
      await change("DELETE", `/players/${player}`);
  }
  return h(
    "li",
    {},
    h(
      "span",
      { class: "grow" },
      h("bdi", {}, name),
      bot && [" ", programMark()],
      own && [" ", h("span", { class: "tag" }, "you")],
    ),
    organising && !own && actionButton("Remove", remove, { key: `remove-${player}`, "aria-label": `Remove ${name}` }),
  );
}

/**
 * @param {Tournament} tournament
 * @param {Change} change
 */
async function start({ player_count }, change) {
  const consequence = "Nobody can enter after that, and you can no longer remove a player or cancel it.";
  if (await confirmed(`Start with ${counted(player_count, "player")}?`, consequence, "Start it"))
    await change("POST", "/start");
}

/** @param {Change} change */
async function cancel(change) {
  if (await confirmed("Cancel this tournament?", "No game is played.", "Cancel it")) await change("DELETE");
}
