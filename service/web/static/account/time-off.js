/** Taking time off, and seeing at which tables the clock is stopped. */

import { call, get, getAll } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { actionButton, field, form } from "../shell/forms.js";
import { titleOf } from "../shell/games.js";
import { me } from "../shell/storage.js";
import { moment } from "../shell/time.js";
import { counted, listed } from "../shell/words.js";
import { advice, refreshable, section } from "./sections.js";

/** @typedef {{id: string, game: string, away_until: string | null}} TableAway */
/** @typedef {{player: string | null, name: string, vacation_left: number}} Seat */

/** @param {AbortSignal} signal */
export async function timeOff(signal) {
  const contents = await refreshable(async (refresh) => {
    const [{ until, tables }, summaries] = await Promise.all([
      get("/me/vacation", {}, signal),
      getAll("/me/tables", { status: "playing" }, signal),
    ]);
    const seats = new Map(summaries.map(({ id, seats }) => [id, seats]));
    const rows = await Promise.all(
      tables.map((/** @type {TableAway} */ table) => row(table, seats.get(table.id) ?? [], until)),
    );
    const comeBack = actionButton("I am back", () => call("DELETE", "/me/vacation").then(refresh));
    return [
      until
        ? h("p", { role: "status" }, "You are away until ", h("b", {}, moment(until)), ". You can still move.")
        : advice("Stops your clock at each table where you have days left. The others see when you will be back."),
      until && h("div", {}, comeBack),
      rows.length > 0 && h("ul", { class: "rows" }, rows),
      leaving(until, refresh),
    ];
  });
  return section("Time off", contents);
}

/**
 * @param {string | null} until
 * @param {() => Promise<void>} refresh
 */
function leaving(until, refresh) {
  const tomorrow = new Date();
  tomorrow.setDate(tomorrow.getDate() + 1);
  const day = h("input", { name: "until", type: "date", required: true, min: localDay(tomorrow) });
  if (until) day.value = localDay(new Date(until));
  return form(
    // With a time and no zone, the day begins at the player's own midnight.
    (typed) => call("PUT", "/me/vacation", { body: { until: new Date(`${typed.until}T00:00`) } }).then(refresh),
    h(
      "div",
      { class: "inline" },
      field("My first day back", day),
      h("button", { key: "away" }, until ? "Change the day" : "Take time off"),
    ),
  );
}

/**
 * @param {TableAway} table
 * @param {Seat[]} seats
 * @param {string | null} until
 */
async function row(table, seats, until) {
  const own = seats.find(({ player }) => player === me()?.id);
  const others = seats.filter((seat) => seat !== own).map(({ name }) => name);
  const title = [await titleOf(table.game), others.length && listed(others)].filter(Boolean).join(" with ");
  const link = h("a", { href: `#/tables/${table.id}` }, title);
  return h("li", {}, h("span", { class: "grow lines" }, link, until ? clock(table, until) : daysLeft(own)));
}

/**
 * @param {TableAway} table
 * @param {string} until
 */
function clock({ away_until }, until) {
  if (!away_until) return h("small", { class: "caution" }, "Your clock is running: you have no time off here.");
  if (Date.parse(away_until) >= Date.parse(until)) return h("small", { class: "muted" }, "Your clock is stopped.");
  return h("small", { class: "caution" }, "Your days here run out on ", moment(away_until), ", before you are back.");
}

/** @param {Seat} [seat] */
function daysLeft(seat) {
  const days = seat?.vacation_left ?? 0;
  const words = days >= 1 ? `${counted(Math.floor(days), "day")} left` : days ? "Under a day left" : "No time off";
  return h("small", { class: "muted" }, words);
}

/** @param {Date} date */
function localDay(date) {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
