/** Shows how a hand was scored: the points that each seat took, what that cost, and the score that it left. */

/** @import { Entry, View } from "../../shell/types.js" */
/** @import { State } from "./state.js" */

import { h } from "../../shell/dom.js";
import { seatMark } from "../../shell/marks.js";
import { listed } from "../../shell/words.js";
import { cardSign } from "./cards.js";

export const recapAfter = "hand_scored";

const QUEEN = "QS";

/**
 * @param {View<State>} view
 * @param {Entry[]} feed
 */
export function recap({ seats, options }, feed) {
  const all = feed.flatMap(({ facts }) => facts);
  const scored = all.filter(({ type }) => type === recapAfter);
  const { lost, moon } = scored[scored.length - 1];
  const played = all.filter(({ type }) => type === "card_played").slice(-52);
  const tricks = all
    .filter(({ type }) => type === "trick_taken")
    .slice(-13)
    .map(({ seat }, index) => ({ seat, cards: played.slice(index * 4, index * 4 + 4).map(({ card }) => card) }));
  const rows = seats.map(({ seat, name }) => {
    const won = tricks.flatMap((trick) => (trick.seat === seat ? trick.cards : []));
    const left = scored.reduce((score, hand) => score - hand.lost[seat], Number(options.start_score));
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, seatMark(seat), " ", h("bdi", {}, name)),
      h("td", {}, won.filter((card) => card[1] === "H").length),
      h("td", {}, won.includes(QUEEN) ? 13 : 0),
      h("td", { class: "sum" }, `${left + lost[seat]} − ${lost[seat]} = `, h("b", {}, `${left}`.replace("-", "−"))),
    );
  });
  const head = ["Player", "Hearts", cardSign(QUEEN), "Score"].map((words) => h("th", { scope: "col" }, words));
  const last = tricks[tricks.length - 1];
  return {
    title: moon === null ? `Hand ${scored.length} is over` : `${seats[moon].name} shot the moon`,
    working: [
      moon !== null && h("p", {}, "Taking all 26 points costs nothing, and everyone else loses 26."),
      h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)),
      h("p", {}, h("bdi", {}, seats[last.seat].name), ` took the last trick: ${listed(last.cards.map(cardSign))}.`),
    ],
  };
}
