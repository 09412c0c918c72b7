// The rules of docs/rules/hearts.md, which the peer's server and its clients share.

export const SEATS = [0, 1, 2, 3];
const RANKS = "23456789TJQKA";
export const DECK = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

const suit = (card) => card[1];
const rank = (card) => RANKS.indexOf(card[0]);
export const isHeart = (card) => suit(card) === "H";
export const points = (card) => (card === "QS" ? 13 : isHeart(card) ? 1 : 0);
const orAny = (cards, hand) => (cards.length ? cards : hand);

export function playable(hand, { trick, tricks, heartsBroken }) {
  if (!trick.length) {
    if (!tricks.length) return ["2C"];
    return heartsBroken ? hand : orAny(hand.filter((card) => !isHeart(card)), hand);
  }
  const ofSuit = hand.filter((card) => suit(card) === suit(trick[0].card));
  if (ofSuit.length) return ofSuit;
  return tricks.length ? hand : orAny(hand.filter((card) => !points(card)), hand);
}

/** The cards that may be played in `tricks.js`, whose only rule is to follow suit. */
export const following = (hand, { trick }) =>
  trick.length ? orAny(hand.filter((card) => suit(card) === suit(trick[0].card)), hand) : hand;

export function winner(trick) {
  const beats = (play, best) => suit(play.card) === suit(best.card) && rank(play.card) > rank(best.card);
  return trick.reduce((best, play) => (beats(play, best) ? play : best)).seat;
}
