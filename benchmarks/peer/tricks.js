// The least that is still a trick game with hidden hands: one deal, 52 cards played, and suit must be followed.

import core from "boardgame.io/dist/cjs/core.js";
import { DECK, SEATS, following, winner } from "./hearts-rules.js";

function play({ G, playerID, events }, card) {
  const seat = Number(playerID);
  if (!following(G.hands[seat], G).includes(card)) return core.INVALID_MOVE;
  G.hands[seat] = G.hands[seat].filter((held) => held !== card);
  G.trick.push({ seat, card });
  let next = (seat + 1) % 4;
  if (G.trick.length === 4) {
    next = winner(G.trick);
    G.won[next]++;
    G.trick = [];
  }
  events.endTurn({ next: String(next) });
}

export const Tricks = {
  name: "tricks",
  minPlayers: 4,
  maxPlayers: 4,
  setup({ random }) {
    const deck = random.Shuffle(DECK);
    return { hands: SEATS.map((seat) => deck.slice(13 * seat, 13 * seat + 13)), trick: [], won: SEATS.map(() => 0) };
  },
  moves: { play: { move: play, client: false } },
  endIf: ({ G }) => (G.hands.some((hand) => hand.length) ? undefined : { won: G.won }),
  playerView: ({ G: { hands, ...open }, playerID }) => ({ ...open, hand: hands[playerID] }),
};
