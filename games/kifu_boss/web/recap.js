/** Shows how a round was paid: each city's reward and who took it, Chicago's sum, and each seat's money. */

/** @import { Child } from "../../shell/dom.js" */
/** @import { Entry, Fact, View } from "../../shell/types.js" */
/** @import { State } from "./state.js" */

import { h } from "../../shell/dom.js";
import { seatMark } from "../../shell/marks.js";
import { listed } from "../../shell/words.js";
import { CITIES, PENALTIES } from "./art.js";
import { chip } from "./cards.js";
import { CHICAGO } from "./state.js";

export const recapAfter = "round_ended";

/**
 * @param {View<State>} view
 * @param {Entry[]} feed
 */
export function recap(view, feed) {
  const all = feed.flatMap(({ facts }) => facts);
  const scoring = feed[feed.length - 1].facts;
  const round = all.filter(({ type }) => type === recapAfter).length;
  const outcomes = view.state.history[round - 1];
  const player = (/** @type {number} */ seat) => [seatMark(seat), " ", h("bdi", {}, view.seats[seat].name)];
  const cities = outcomes.map(({ city, reward, winner }) => {
    const face = `${reward}`.replace(`${city}:`, "");
    const worth = [chip(`${city}:${face}`), face in PENALTIES && h("span", { "aria-hidden": true }, ` ${face}`)];
    return tableRow(CITIES[city].title, worth, winner === null ? "nobody" : player(winner));
  });
  const seats = view.seats.map(({ seat }) => {
    const [gained, money] = [gains(scoring, seat), sum(gains(all, seat))];
    const terms = [money - sum(gained), ...gained].map((amount) => `$${amount}`);
    return tableRow(player(seat), [gained.length > 0 && `${terms.join(" + ")} = `, h("b", {}, `$${money}`)]);
  });
  const row = outcomes.map(({ city }) => city);
  return {
    title: `Round ${round} is paid`,
    working: h(
      "div",
      { class: "pay" },
      table("rewards", ["City", "Reward", "Taken by"], cities),
      h("div", {}, chicagoSum(row.slice(0, row.indexOf(CHICAGO)), all), table("totals", ["Player", "Money"], seats)),
    ),
  };
}

/**
 * @param {string[]} cities Those before Chicago.
 * @param {Fact[]} facts Up to the end of the round, in which a card has been played under every city.
 */
function chicagoSum(cities, facts) {
  const faces = cities.map(
    (city) => facts.findLast(({ type, card }) => type === "card_played" && card.startsWith(city))?.card.split(":")[1],
  );
  const amounts = faces.map((face) => Number(face) || 0);
  const paid = facts.findLast(({ type }) => type === "chicago_counted")?.amount;
  const terms = amounts.map((amount) => `$${amount}`).join(" + ");
  return h(
    "p",
    { class: "chicago-sum" },
    `Chicago pays half of the last ${cities.length > 1 ? "cards" : "card"} under `,
    `${listed(cities.map((city) => CITIES[city].title))}: `,
    h("b", {}, `${cities.length > 1 ? `(${terms})` : terms} ÷ 2 = $${paid}`),
    sum(amounts) % 2 ? ", rounded down." : ".",
    faces.some((face) => face in PENALTIES) && " A penalty counts as $0.",
  );
}

/**
 * @param {Fact[]} facts
 * @param {number} seat
 * @returns {number[]}
 */
function gains(facts, seat) {
  return facts.filter((fact) => fact.type === "money_gained" && fact.seat === seat).map(({ amount }) => amount);
}

/** @param {number[]} amounts */
function sum(amounts) {
  return amounts.reduce((total, amount) => total + amount, 0);
}

/**
 * @param {string} name
 * @param {string[]} columns
 * @param {HTMLElement[]} rows
 */
function table(name, columns, rows) {
  const head = columns.map((words) => h("th", { scope: "col" }, words));
  return h("table", { class: name }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
}

/**
 * @param {Child} heading
 * @param {...Child} cells
 */
function tableRow(heading, ...cells) {
  return h("tr", {}, h("th", { scope: "row" }, heading), ...cells.map((cell) => h("td", {}, cell)));
}
