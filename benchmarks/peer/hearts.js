// Hearts as a boardgame.io game. A seat's view holds what the `state` of Kifu's does.

import core from "boardgame.io/dist/cjs/core.js";
import { DECK, SEATS, isHeart, playable, points, winner } from "./hearts-rules.js";

const { ActivePlayers, INVALID_MOVE } = core;
const START_SCORE = 100;
const ALL_POINTS = 26;

function deal(handNumber, random) {
  const deck = random.Shuffle(DECK);
  return {
    handNumber,
    hands: SEATS.map((seat) => deck.slice(13 * seat, 13 * seat + 13)),
    passed: SEATS.map(() => []),
    received: SEATS.map(() => []),
    trick: [],
    tricks: [],
    heartsBroken: false,
    taken: SEATS.map(() => 0),
  };
}

function pass({ G, playerID, events }, cards) {
  const kept = G.hands[playerID].filter((card) => !cards.includes(card));
  if (cards.length !== 3 || kept.length !== 10) return INVALID_MOVE;
  G.hands[playerID] = kept;
  G.passed[playerID] = cards;
  if (G.passed.some((given) => !given.length)) return;
  for (const giver of SEATS) {
    const taker = (giver + G.handNumber) % 4;
    G.received[taker] = [...G.passed[giver]];
    G.hands[taker].push(...G.passed[giver]);
  }
  events.setPhase("playing");
}

function play({ G, playerID, events, random }, card) {
  const seat = Number(playerID);
  if (!playable(G.hands[seat], G).includes(card)) return INVALID_MOVE;
  G.hands[seat] = G.hands[seat].filter((held) => held !== card);
  G.trick.push({ seat, card });
  G.heartsBroken ||= isHeart(card);
  const next = G.trick.length < 4 ? (seat + 1) % 4 : takeTrick(G);
  if (G.tricks.length < 13) {
    events.endTurn({ next: String(next) });
    return;
  }
  score(G);
  if (isOver(G)) return;
  Object.assign(G, deal(G.handNumber + 1, random));
  events.setPhase(G.handNumber % 4 ? "passing" : "playing");
}

function takeTrick(G) {
  const taker = winner(G.trick);
  G.taken[taker] += G.trick.reduce((sum, { card }) => sum + points(card), 0);
  G.tricks.push({ winner: taker, plays: G.trick });
  G.trick = [];
  return taker;
}

function score(G) {
  const lost = G.taken.map((taken) => (G.taken.includes(ALL_POINTS) ? ALL_POINTS - taken : taken));
  G.history.push(lost);
  G.scores = G.scores.map((before, seat) => before - lost[seat]);
}

const isOver = (G) => G.scores.some((left) => left <= 0);

export const Hearts = {
  name: "hearts",
  minPlayers: 4,
  maxPlayers: 4,
  setup: ({ random }) => ({ ...deal(1, random), scores: SEATS.map(() => START_SCORE), history: [] }),
  phases: {
    passing: {
      start: true,
      turn: { activePlayers: ActivePlayers.ALL_ONCE },
      moves: { pass: { move: pass, client: false, redact: true } },
    },
    playing: {
      turn: {
        order: {
          first: ({ G }) => G.hands.findIndex((hand) => hand.includes("2C")),
          next: ({ ctx }) => (ctx.playOrderPos + 1) % 4,
        },
      },
      moves: { play: { move: play, client: false } },
    },
  },
  endIf: ({ G }) => (isOver(G) ? { scores: G.scores } : undefined),
  playerView: ({ G: { hands, passed, received, ...open }, playerID }) => ({
    ...open,
    handSizes: hands.map((hand) => hand.length),
    hand: hands[playerID],
    passed: passed[playerID],
    received: received[playerID],
  }),
};
