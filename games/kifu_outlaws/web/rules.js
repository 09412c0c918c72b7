/** @import { Child } from "../../shell/dom.js" */

import { h } from "../../shell/dom.js";
import { spelled } from "../../shell/words.js";
import { card, chip, faceArt } from "./art.js";
import { CHARACTERS, TOKENS } from "./descriptions.js";

/** @param {...string} items */
function list(...items) {
  return h("ul", {}, ...items.map((item) => h("li", {}, item)));
}

/** @param {[art: Child, name: string, words: string][]} rows */
function gallery(rows) {
  const cells = rows.map(([art, name, words]) =>
    h("tr", {}, h("td", {}, art), h("td", {}, h("b", {}, `${name}. `), words)),
  );
  return h("table", {}, h("tbody", {}, cells));
}

export function rules() {
  return [
    h(
      "p",
      {},
      "Two gangs face each other across a street, face down. Almost anything a character does shows where it stands. There are three ways to win:",
    ),
    list(
      "Lead in ballots, and have your Governor call the election token.",
      "Shoot the other Governor with your Hitman.",
      "Arrest the other Hitman with your Sheriff.",
    ),
    h("h3", {}, "Lining up"),
    h(
      "p",
      {},
      "Put eight characters on your street, in any order. The other two wait in your saloon, face up and out of play; the Governor never goes there. You start with a bullet, a handcuff and three cameras.",
    ),
    h("h3", {}, "A turn is two actions"),
    list(
      "Swap two of your characters, or feint: pretend to. Your opponent cannot tell which, so a feint needs both face down.",
      "Trade a character for one from your saloon. You name a second column too, and keep secret who stands in which.",
      "Look at the token in front of a character, in secret. The character is shown.",
      "Call that token: name its kind and turn it up for all. If you are right, it is yours. The character is shown.",
      "Use a character's ability. It is shown, and so is anyone it shoots, arrests, scouts, photographs or robs.",
    ),
    h("h3", {}, "Characters"),
    gallery(Object.entries(CHARACTERS).map(([name, does]) => [card(faceArt(name)), spelled(name), does])),
    h(
      "p",
      {},
      "Left and right are as the character's owner sees them. The Mayor is shown whenever his extra column is used, and it counts for the guard and the Reverend too. The Reporter cannot name the Governor.",
    ),
    h("h3", {}, "Tokens"),
    h(
      "p",
      {},
      "There are six ballots, four bogus ballots and one each of the rest. When one is taken, the line slides towards column 7 and the stock fills column 0.",
    ),
    gallery(Object.entries(TOKENS).map(([kind, { name, use }]) => [chip(kind), name, use])),
    h("h3", {}, "Defences and jail"),
    list(
      "Shoot a guarded Governor and you lose: his Sheriff arrests your Hitman.",
      "A Reverend always saves the Hitman on his left from a Sheriff's arrest. For the Bandit, you choose whether to show him.",
      "A Bandit who is arrested goes to jail, and the Sheriff gets the handcuff back. He is face up there, and cannot act or be moved by you.",
    ),
    h("h3", {}, "Stalemate and draw"),
    h(
      "p",
      {},
      "At three ballots each, with no bullet or handcuff left anywhere, the tokens are replaced by three bullets, three handcuffs and two bogus ballots. If nobody has won after the last turn, the game is drawn.",
    ),
    h("h3", {}, "Reading the table"),
    list(
      "Point at one of your characters, then at a marked piece, then say what to do. Escape starts again.",
      "Point at any character or token that you can see, on either side, to read what it does.",
      "An eye marks a character that has been shown and not shuffled since, so both players know it.",
      "A picture on the back of a card is who was seen there. With a question mark, it may have been swapped away.",
      "A token that you have seen stays face up for you, wherever it goes.",
    ),
  ];
}
