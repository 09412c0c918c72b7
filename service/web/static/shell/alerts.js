/** Tells the player, on any page, what waits for them at other tables and that a game of theirs has started. */

/** @import { Summary } from "./types.js" */

import { report } from "./api.js";
import { myTables, onMyTables, waitingForMe } from "./changes.js";
import { h, pageElement, redraw } from "./dom.js";
import { gamesOffered } from "./games.js";
import { dismissButton, SHOWN_FOR } from "./notices.js";
import { isJoining } from "./seating.js";
import { showWaiting } from "./site.js";
import { lastSeen } from "./storage.js";
import { listed } from "./words.js";

const region = h("div", { id: "started", role: "alert" });

/** @type {Summary[]} The games whose start the player has not yet seen, as they were when they started. */
let unseen = [];
let drawnIds = "";

export function startAlerts() {
  pageElement("#notice").before(region);
  onMyTables((started) => {
    unseen.push(...started.filter((table) => !isJoining(table.id) && opponentsAt(table).length > 0));
    update();
  });
  addEventListener("hashchange", update);
  // Another tab displayed a table.
  addEventListener("storage", ({ key }) => key === "kifu.seen" && unseen.length > 0 && update());
}

function update() {
  const { turns, invitations } = waitingForMe();
  showWaiting(turns.filter(isElsewhere).length, invitations.filter(isElsewhere).length);
  const playing = new Set(myTables().flatMap(({ id, status }) => (status === "playing" ? [id] : [])));
  unseen = unseen.filter((table) => playing.has(table.id) && isElsewhere(table) && (lastSeen(table.id) ?? 0) < table.n);
  showStarts().catch(report);
}

/** The notice stays until it is dismissed or followed, because the player may be away from the screen. */
async function showStarts() {
  const games = unseen.length ? await gamesOffered() : [];
  const ids = unseen.map(({ id }) => id).join();
  if (ids === drawnIds) return;
  drawnIds = ids;
  if (!unseen.length) return redraw(region);
  const [table] = unseen;
  const title = games.find(({ id }) => id === table.game)?.title ?? table.game;
  const [words, href, action] =
    unseen.length > 1
      ? [`${unseen.length} of your games have started.`, "#/", "See them"]
      : [`Your game of ${title} has started, with ${listed(opponentsAt(table))}.`, `#/tables/${table.id}`, "Go to it"];
  const notice = h(
    "p",
    { class: "notice fresh" },
    h("span", {}, words),
    h("a", { href, onclick: dismiss }, action),
    dismissButton(dismiss),
  );
  redraw(region, notice);
  setTimeout(() => notice.classList.remove("fresh"), SHOWN_FOR);
}

function dismiss() {
  unseen = [];
  update();
}

/** @param {Summary} table */
function isElsewhere({ id }) {
  return location.hash.split("?")[0] !== `#/tables/${id}`;
}

/** @param {Summary} table */
function opponentsAt({ seats, you }) {
  return seats.filter(({ seat, player }) => player && seat !== you).map(({ name }) => name);
}
