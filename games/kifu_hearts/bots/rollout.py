"""Passes and plays a batch of deals by a policy."""

from collections.abc import Callable

import numpy as np

from kifu_hearts.bots.batch import Batch, Ints
from kifu_hearts.bots.bits import PENALTIES
from kifu_hearts.bots.features import Choices, distinct, pass_choices, play_choices
from kifu_hearts.rules import PASSED_CARDS
from kifu_hearts.state import SEATS

# Gives a card for each decision. Its second argument says whose each decision is, as `SEATS * deal + seat`.
Policy = Callable[[Choices, Ints], Ints]


def passes(hands: Ints, keenness: Ints, offsets: Ints, cells: Ints, policy: Policy) -> Ints:
    """The cards that the seats `cells` pass, chosen one at a time. The other seats pass nothing."""
    passed = np.zeros_like(hands)
    hand, keen, offset = hands.take(cells), keenness.take(cells), offsets[cells // SEATS]
    for chosen in range(PASSED_CARDS):
        hand = hand ^ policy(pass_choices(hand, keen, offset, chosen), cells)
    passed.put(cells, hands.take(cells) ^ hand)
    return passed


def exchanged(hands: Ints, passed: Ints, offsets: Ints) -> Ints:
    """The hands once each seat has given `passed` to the seat that is its deal's offset further on."""
    givers = (np.arange(SEATS) - offsets[:, None]) % SEATS
    return hands ^ passed ^ np.take_along_axis(passed, givers, axis=1)


def distinct_legal(batch: Batch) -> Ints:
    """The legal cards that differ in their effect."""
    return distinct(batch.legal(), batch.unplayed | batch.trick)


def play_card(batch: Batch, policy: Policy) -> None:
    """Play the next card of every deal. The policy is asked only where there is a choice and points are left."""
    allowed = distinct_legal(batch)
    cards = allowed & -allowed
    rows = np.flatnonzero((allowed != cards) & ((batch.unplayed | batch.trick) & PENALTIES > 0))
    if len(rows):
        cards[rows] = policy(play_choices(batch, rows, allowed[rows]), rows * SEATS + batch.seat[rows])
    batch.play(cards)


def finish(batch: Batch, policy: Policy) -> Ints:
    """Play the hands to their end, and return the points that each seat loses."""
    while not batch.is_over:
        play_card(batch, policy)
    return batch.lost()


def margins(lost: Ints) -> Ints:
    """For each seat, the other seats' mean loss minus its own, in thirds of a point."""
    total: Ints = lost.sum(axis=1, keepdims=True)
    return total - SEATS * lost
