"""Actor-critic training on batches of hands that the actors play against themselves."""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

import numpy as np

from benchmarks.hearts_training.networks import Actor, Backward, Critic
from kifu_hearts.bots import feature_tables as tables
from kifu_hearts.bots.batch import ORDINARY, SHOOTER, Batch, Ints
from kifu_hearts.bots.features import Choices, Floats, Kind, looked_up, progress_rows, suit_rows
from kifu_hearts.bots.rollout import exchanged, finish, margins, passes, play_card
from kifu_hearts.cards import DECK
from kifu_hearts.rules import HAND_SIZE
from kifu_hearts.state import SEATS

DEALS = 384
SHOOTER_SHARE = 0.15
# The weight of the outcome against the critic's estimate, for each trick that lies between: the lambda of TD(lambda).
TRACE = 0.7
# The last tricks hold few choices, so the critic is not asked about them.
TRICKS_ESTIMATED = 11


class Settings(NamedTuple):
    rate: float
    entropy: float
    """The points that a unit of entropy is worth, which keeps the actors exploring."""
    moon_bonus: float
    """The points added to any seat's reward for a moon."""
    shooter_bonus: float
    """The points added as well if that seat is a shooter."""


class _Stage(NamedTuple):
    """The passing or one trick: the critic's estimates before it, and the steps that learn from what followed."""

    values: Floats
    learn: list[Backward]


def dealt(deals: int, rng: np.random.Generator) -> Ints:
    decks = rng.permuted(np.tile(1 << np.arange(len(DECK)), (deals, 1)), axis=1)
    hands: Ints = decks.reshape(deals, SEATS, HAND_SIZE).sum(axis=2)
    return hands


class Trainer:
    def __init__(self, seed: int) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self.actors: dict[Kind, Actor] = {
            "pass": Actor(6, 2, rng),
            "lead": Actor(6, 3, rng),
            "follow": Actor(7, 3, rng),
        }
        self._critic = Critic(5 * SEATS + 1, rng)

    def train(self, settings: Settings) -> Batch:
        """Play a batch of hands, learn from them, and return them."""
        hands, offsets = dealt(DEALS, self._rng), np.arange(DEALS) % SEATS
        keenness = np.where(self._rng.random(hands.shape) < SHOOTER_SHARE, SHOOTER, ORDINARY)
        stages = [self._stage(Batch.opening(hands, keenness), offsets)]

        def policy(choices: Choices, cells: Ints) -> Ints:
            cards, learn = self._act(choices, cells, settings.entropy)
            stages[-1].learn.append(learn)
            return cards

        passed = passes(hands, keenness, offsets, np.flatnonzero(offsets.repeat(SEATS)), policy)
        batch = Batch.opening(exchanged(hands, passed, offsets), keenness)
        for _ in range(TRICKS_ESTIMATED):
            stages.append(self._stage(batch, np.zeros_like(offsets)))
            for _ in range(SEATS):
                play_card(batch, policy)
        rewards = margins(finish(batch, policy)) / (SEATS - 1)
        bonus = settings.moon_bonus + settings.shooter_bonus * (keenness == SHOOTER)
        returns = (rewards + bonus * (batch.taker[:, None] == np.arange(SEATS))).astype(np.float32)
        for stage in reversed(stages):
            advantages = returns - stage.values
            for learn in stage.learn:
                learn(advantages)
            returns = stage.values + TRACE * advantages
        for matrix in chain(self._critic.matrices, *(actor.matrices for actor in self.actors.values())):
            matrix.ascend(settings.rate)
        return batch

    def _stage(self, batch: Batch, offsets: Ints) -> _Stage:
        """Ask the critic, which counts seats from the leader and estimates what is still to be won or lost."""
        order = (batch.seat[:, None] + np.arange(SEATS)) % SEATS
        cells, rows = order + SEATS * np.arange(len(batch))[:, None], [tables.PASSING(offsets, 0)]
        for seat, hand, keenness in zip(order.T, batch.hands.take(cells).T, batch.keenness.take(cells).T, strict=True):
            others, taker = (
                batch.unplayed ^ hand,
                np.where(batch.taker < SEATS, (batch.taker - seat) % SEATS, batch.taker),
            )
            rows += [*suit_rows(hand, others), progress_rows(hand, others, taker, keenness, batch.played // SEATS)]
        to_come, backward = self._critic.forward(looked_up(rows))
        # While one seat has all the points they may yet count for it, so they are left for the critic to judge.
        values = (margins(batch.taken) * (batch.taker[:, None] > SEATS) / (SEATS - 1)).astype(np.float32)
        values.put(cells, values.take(cells) + to_come)
        return _Stage(values, [lambda advantages: backward(advantages.take(cells))])

    def _act(self, choices: Choices, cells: Ints, entropy: float) -> tuple[Ints, Callable[[Floats], None]]:
        """Sample a card for each decision, and give the step that learns from the advantages of all the seats."""
        logits, backward = self.actors[choices.kind].forward(choices)
        each, starts = choices.decisions, choices.starts
        logits = np.maximum(logits - np.maximum.reduceat(logits, starts)[each], -30)
        logs = logits - np.log(np.add.reduceat(np.exp(logits), starts))[each]
        chances, noisy = np.exp(logs), logs + self._rng.gumbel(size=len(logs))
        chosen = noisy == np.maximum.reduceat(noisy, starts)[each]

        def learn(advantages: Floats) -> None:
            surprise = np.add.reduceat(chances * logs, starts)[each] - logs
            backward(advantages.take(cells)[each] * (chosen - chances) + entropy * chances * surprise)

        return np.maximum.reduceat(choices.cards * chosen, starts), learn
