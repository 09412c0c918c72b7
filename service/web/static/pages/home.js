/** The home page: the games, the player's tables and the lobby. */

/** @import { Cover, Offered, PageContext } from "../shell/types.js" */

import { lobby } from "../home/lobby.js";
import { tableLists } from "../home/my-tables.js";
import { noticesOffer } from "../home/notices-offer.js";
import { removals } from "../home/removals.js";
import { h } from "../shell/dom.js";
import { actionButton } from "../shell/forms.js";
import { gamesOffered, loadCover, loadGame } from "../shell/games.js";
import { openTable } from "../shell/seating.js";
import { nameForm, refreshPlayer } from "../shell/sign-in.js";
import { refreshPage } from "../shell/site.js";
import { me } from "../shell/storage.js";
import { seatRange } from "../shell/words.js";
import { showRules } from "../table/heading.js";

// The seats at a quick game, if the game allows that many. With more, the player would mostly be waiting.
const QUICK_GAME_SEATS = 3;

/** @param {PageContext} context */
export async function page({ signal }) {
  const games = await Promise.all(
    (await gamesOffered()).map(async (game) => ({ ...game, ...(await loadCover(game)) })),
  );
  const gamesById = new Map(games.map((game) => [game.id, game]));
  const player = me() && (await refreshPlayer(signal));
  const open = await lobby(gamesById, signal);
  const mine = player && tableLists(gamesById, signal);
  return [
    mine?.urgent,
    player && removals(gamesById, signal),
    player && noticesOffer(signal),
    player ? h("h1", {}, "What shall we play?") : welcome(),
    h(
      "ul",
      { class: "game-cards" },
      games.map((game) => gameCard(game, signal)),
    ),
    h("div", { class: "columns" }, mine?.others, open),
    player &&
      !player.has_password &&
      h(
        "p",
        { class: "muted" },
        "Only this browser knows that you are you. ",
        h("a", { href: "#/account" }, "Set a password"),
        " to play on another device too.",
      ),
  ];
}

function welcome() {
  return h(
    "section",
    { class: "welcome" },
    h(
      "div",
      { class: "stack" },
      h("h1", {}, "Games of secrets, played in the open"),
      h(
        "p",
        { class: "muted" },
        "Play at your own pace, with friends or with bots. Afterwards, replay every move and check for yourself that the deal was fair.",
      ),
    ),
    h(
      "div",
      { class: "panel stack" },
      nameForm(refreshPage),
      h(
        "small",
        { class: "muted" },
        "That is all it takes. Played before? ",
        h("a", { href: "#/account" }, "Sign in"),
        ".",
      ),
    ),
  );
}

/**
 * @param {Offered & Cover} game
 * @param {AbortSignal} signal
 */
function gameCard({ id, title, seats, bots, blurb, emblem }, signal) {
  const count = seats.findLast((count) => count <= QUICK_GAME_SEATS) ?? seats[0];
  const bot = bots.includes("basic") ? "bot:basic" : "bot:random";
  const play = () => openTable({ game: id, seats: ["me", ...Array(count - 1).fill(bot)] });
  async function rules() {
    const game = await loadGame(id);
    if (!signal.aborted) showRules(title, game);
  }
  return h(
    "li",
    { class: "panel game-card", "aria-label": title },
    emblem(),
    h(
      "div",
      {},
      h("header", {}, h("h2", {}, title), h("small", { class: "muted" }, seatRange(seats))),
      h("p", { class: "muted" }, blurb),
    ),
    h(
      "footer",
      {},
      actionButton(count > 1 ? "Play the bots" : "Play", play, { class: "primary" }),
      h("a", { class: "button", href: `#/new/${id}` }, "New table"),
      actionButton("Rules", rules),
    ),
  );
}
