import { h } from "../../shell/dom.js";

export function rules() {
  return [
    h(
      "p",
      {},
      "Everyone starts with the same score. Each heart that you take costs 1, and the queen of spades 13. The game ends when a hand leaves someone at 0 or below, and the highest score wins.",
    ),
    h("h3", {}, "Passing"),
    h(
      "p",
      {},
      "Before a hand, everyone gives three cards away: to the left, then across, then to the right. Every fourth hand has no passing.",
    ),
    h("h3", {}, "Tricks"),
    h(
      "ul",
      {},
      h("li", {}, "The two of clubs opens the first trick."),
      h("li", {}, "Follow the suit that was led if you can. If you cannot, play anything."),
      h("li", {}, "Whoever plays highest in the suit led wins the trick and leads next. Aces are high."),
      h("li", {}, "No heart and no queen of spades on the first trick, unless you hold nothing else."),
      h("li", {}, "Hearts cannot be led until one has been played, unless you hold nothing else."),
    ),
    h("h3", {}, "Shooting the moon"),
    h("p", {}, "Take all thirteen hearts and the queen of spades, and you lose nothing while everyone else loses 26."),
  ];
}
