import { h } from "../../shell/dom.js";
import { CITIES, penaltyIcon } from "./art.js";

const FACES = {
  new_york: "$0, $1, $2, $3",
  boston: "$3, $4, hospital, prison",
  detroit: "$1, $2, $3, $4, gun",
  kansas_city: "$2, $3, gun",
  cincinnati: "$1, $2, $3, banishment",
  memphis: "$1, $2, $3, hospital",
  philadelphia: "$4, gun, prison",
};

/** @param {...(string | (string | Node)[])} items */
const list = (...items) =>
  h(
    "ul",
    {},
    items.map((item) => h("li", {}, item)),
  );

export function rules() {
  const cards = Object.entries(FACES).map(([city, faces]) =>
    h("tr", {}, h("th", { scope: "row" }, CITIES[city].title), h("td", {}, faces)),
  );
  return [
    h(
      "p",
      {},
      "Each city hides one of its cards as a reward, and the rest are dealt out. Every card that you see is one that the reward cannot be. Bet your gangsters on what is left: the richest gang wins.",
    ),
    h("table", {}, h("tbody", {}, cards)),
    h("p", {}, "Two players use the first three cities, and three players the first five."),
    h("h3", {}, "A turn"),
    h(
      "p",
      {},
      "First send gangsters to one city, or send nobody. Then play a card face up under its city. A round is five laps of turns, and in the last lap the largest reserve goes first.",
    ),
    list(
      "A sending must leave you with more gangsters in the city than any one rival.",
      "You have six experts, in fedoras, who come home after each round.",
      "You have three occasionals, in flat caps. Each works once, and only where you have an expert.",
      "You may go to Chicago only when you have a gangster in another city.",
    ),
    h("h3", {}, "Rewards"),
    h("p", {}, "After the fifth lap, whoever has most gangsters in a city takes its reward, like it or not."),
    list(
      "Money is yours to keep.",
      [penaltyIcon("hospital"), " Hospital keeps one expert away for a round."],
      [penaltyIcon("prison"), " Prison keeps one expert away for two rounds."],
      [penaltyIcon("gun"), " The gun kills one expert."],
      [penaltyIcon("banishment"), " Banishment shuts you out of Cincinnati for good."],
      "Chicago pays half the sum of the last cards played under the cities before it, rounded down. It moves one place along each round.",
    ),
    h("h3", {}, "The end"),
    h(
      "p",
      {},
      "A police card is turned after the third lap of each round. When three share a colour, that round is the last; one card is both gold and silver. Ties go to whoever earned more in the last round, then to the larger gang.",
    ),
    h("h3", {}, "At this table"),
    h(
      "p",
      {},
      "Point at a city, and the fewest gangsters that will do are picked for you. Point at gangsters in your reserve to change that, then confirm. With a keyboard, use the arrow keys or Tab, and Enter.",
    ),
    h(
      "p",
      {},
      "While you wait, Plan ahead lets you choose your next turn in this round: a card, and a city if you want one. You also choose what happens if a rival gets there first with too many.",
    ),
  ];
}
