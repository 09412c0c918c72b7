/** Offers notices to a player who has a slow game, and no way to hear of a turn while Kifu is closed. */

/** @import { Summary } from "../shell/types.js" */

import { get, getAll, report } from "../shell/api.js";
import { myTables, onMyTables } from "../shell/changes.js";
import { h, redraw } from "../shell/dom.js";
import { pushSubscription } from "../shell/push.js";
import { me, readStored, writeStored } from "../shell/storage.js";
import { isOver } from "../table/live.js";

// With this many seconds on the clock, people close the tab between moves.
const SLOW = 3600;

/** @param {AbortSignal} signal */
export function noticesOffer(signal) {
  const place = h("div");
  const dismissed = `notices-offer-dismissed.${me()?.id}`;
  let checked = false;

  async function consider() {
    if (checked || readStored(dismissed) || me()?.scope === "play" || !myTables().some(isSlow)) return;
    checked = true;
    if (await hasChannel(signal)) return;
    const words = [
      "With Kifu closed, nothing tells you that it is your turn. ",
      h("a", { href: "#/account" }, "Switch on notices"),
    ];
    const close = h("button", { class: "quiet", onclick: dismiss }, "No thanks");
    redraw(place, h("p", { class: "panel row offer" }, h("span", { class: "grow" }, words), close));
  }

  function dismiss() {
    writeStored(dismissed, true);
    redraw(place);
  }

  onMyTables(() => consider().catch(report), signal);
  consider().catch(report);
  return place;
}

/**
 * Whether the player is in a game with other people, on a long clock. Bots answer at once, whatever the clock.
 * @param {Summary} table
 */
function isSlow(table) {
  const { clock, seats, you } = table;
  const people = seats.filter(({ kind }) => kind !== "bot").length;
  return you !== null && !isOver(table) && people > 1 && (clock.per_move ?? clock.bank ?? 0) >= SLOW;
}

/** @param {AbortSignal} signal */
async function hasChannel(signal) {
  const [push, email, webhooks] = await Promise.all([
    pushSubscription(signal),
    get("/me/email", {}, signal),
    getAll("/me/webhooks", {}, signal),
  ]);
  return Boolean(push || (email.address && email.enabled) || webhooks.some(({ enabled }) => enabled));
}
