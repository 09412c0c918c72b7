/** Says how long the game will take, from the server's estimate. */

/** @import { PacedGame } from "./pace.js" */

import { valueWords } from "../shell/action-words.js";
import { get, report } from "../shell/api.js";
import { h, redraw } from "../shell/dom.js";
import { sleep } from "../shell/time.js";
import { counted, listed, spelled } from "../shell/words.js";
import { isBot } from "./seats.js";

/**
 * @typedef {{looks: number, mean: number, p90: number}} DaysTaken
 * @typedef {{games: number, minutes: number | null, days: DaysTaken[]}} Length
 */

const MONTH = 30;
// An estimate costs the server a simulation, so none is asked for while a number is still being typed.
const TYPING_PAUSE = 250;

/**
 * @param {PacedGame} game
 * @param {AbortSignal} signal
 */
export function lengthEstimate(game, signal) {
  const element = h("div", { class: "length", role: "status" }, "Working out how long it will take…");
  let [asked, request] = ["", new AbortController()];
  return {
    element,
    /**
     * @param {{seats: string[], options: Record<string, unknown>}} terms
     * @param {boolean} live
     */
    async show({ seats, options }, live) {
      const people = seats.filter((seat) => !isBot(seat)).length;
      const query = { game: game.id, seats: seats.length, people, options: JSON.stringify(options) };
      const question = JSON.stringify([query, live]);
      if (question === asked) return;
      const pause = asked ? TYPING_PAUSE : 0;
      request.abort();
      [asked, request] = [question, new AbortController()];
      const wanted = AbortSignal.any([signal, request.signal]);
      element.ariaBusy = "true";
      try {
        await sleep(pause, wanted);
        const length = await get("/length", query, wanted);
        wanted.throwIfAborted();
        redraw(element, lengthWords(length, people, live, suggestedOptions(game, options)));
      } catch (error) {
        report(error, (words) => redraw(element, h("b", {}, "The length cannot be estimated."), h("small", {}, words)));
      }
      if (!wanted.aborted) element.ariaBusy = null;
    },
  };
}

/**
 * The game's options for play over days that the form does not hold, in words.
 * @param {PacedGame} game
 * @param {Record<string, unknown>} options
 */
function suggestedOptions({ paces: { live, over_days: overDays } }, options) {
  return Object.entries(overDays.options)
    .filter(([id, value]) => value !== live.options[id] && value !== options[id])
    .map(([id, value]) => `${spelled(id).toLowerCase()} ${valueWords(value)}`);
}

/**
 * @param {Length} length
 * @param {number} people
 * @param {boolean} live
 * @param {string[]} suggested
 */
function lengthWords({ minutes, days }, people, live, suggested) {
  if (minutes === null) return h("b", {}, "This game's length is not known: no trial game came to an end.");
  if (people === 0) return h("b", {}, "The bots play it out by themselves.");
  const atOneSitting = h("b", {}, `About ${roughMinutes(minutes)} of play.`);
  if (people === 1) return [atOneSitting, h("small", {}, "Bots answer at once, so you set the pace.")];
  if (live) return [atOneSitting, h("small", {}, "That is if everyone stays, and moves within a few seconds.")];
  const [once, twice, often] = [1, 2, 4].map((looks) => /** @type {DaysTaken} */ (days.find((d) => d.looks === looks)));
  const others = `About ${roughDays(once.mean)} at one look a day, and ${roughDays(often.mean)} at four.`;
  const remedy = suggested.length
    ? `For play over days, try ${listed(suggested)}.`
    : "This game suggests no shorter options. Fewer people, or a bot in a seat, would shorten it.";
  return [
    h("b", {}, `About ${roughDays(twice.mean)}, if everyone looks twice a day.`),
    h("small", {}, `One game in ten takes over ${roughDays(twice.p90)}. ${others}`),
    twice.mean > MONTH && h("small", { class: "too-long" }, `That is more than a month. ${remedy}`),
  ];
}

/** @param {number} minutes */
function roughMinutes(minutes) {
  if (minutes >= 90) return counted(Math.round(minutes / 30) / 2, "hour");
  return counted(minutes > 12 ? Math.round(minutes / 5) * 5 : Math.max(1, Math.round(minutes)), "minute");
}

/** @param {number} days */
function roughDays(days) {
  if (days >= 730) return counted(Math.round(days / 365), "year");
  return days >= 60 ? counted(Math.round(days / MONTH), "month") : counted(Math.max(1, Math.round(days)), "day");
}
