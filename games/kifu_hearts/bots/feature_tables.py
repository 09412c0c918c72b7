"""Lookup tables of the inputs of the policy networks.

A table is a function of a few small integers, worked out in advance for all their values. Each of its rows is `WIDTH`
features, which are integers from 0 to `LARGEST`. Changing one means training the networks again.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kifu_hearts.bots.batch import NOBODY, SEVERAL, SHOOTER, Ints
from kifu_hearts.bots.policies import WIN_CHANCE
from kifu_hearts.cards import RANKS

WIDTH, LARGEST = 16, 31
# The value of a feature that is true, and of a chance that is certain.
ON, CERTAIN = 8, 12
# Where the queen of spades is.
QUEEN_GONE, QUEEN_MINE, QUEEN_THEIRS = range(3)
# The kinds of card. The first three are the suits that are not spades.
LOW_SPADE, THE_QUEEN, HIGH_SPADE = 3, 4, 5
# What a card does in a trick.
WINS, DUCKS, DISCARDS = range(3)

Features = Sequence[NDArray[Any]]

_WIN_CHANCE = np.rint(np.array(WIN_CHANCE) * CERTAIN).astype(np.int64)


class Table:
    def __init__(self, features: Callable[..., Features], sizes: Sequence[int], after: "Table | None" = None) -> None:
        """Tabulate `features`, whose arguments each run from 0 up to their size. It follows `after` in `ROWS`."""
        self._sizes = sizes
        self._first: int = after.end if after else 0
        columns = np.zeros((WIDTH, *sizes), np.int8)
        for place, feature in enumerate(features(*np.indices(sizes, sparse=True))):
            columns[place] = ON * feature if feature.dtype == bool else np.minimum(feature, LARGEST)
        self.rows = columns.reshape(WIDTH, -1).T
        self.end: int = self._first + len(self.rows)

    def __call__(self, first: Ints, *rest: NDArray[Any] | int) -> Ints:
        """The places in `ROWS` of the features for these arguments."""
        for size, argument in zip(self._sizes[1:], rest, strict=True):
            first = first * size + argument
        return first + self._first


def _suit(pattern: Ints) -> Features:
    """A seat's holding in a suit. After its leading 1, `pattern` has a bit for each unplayed card, lowest card first.

    The bit is 1 if the seat holds that card.
    """
    rest = pattern[:, None] >> np.arange(len(RANKS))[::-1]
    mine, theirs = (rest > 1) & (rest & 1 == 1), (rest > 1) & (rest & 1 == 0)
    held, out = mine.sum(axis=1), theirs.sum(axis=1)
    lower, from_bottom = theirs.cumsum(axis=1) * mine, mine.cumsum(axis=1) * mine
    higher, from_top = (out[:, None] - lower) * mine, (held[:, None] + 1 - from_bottom) * mine
    wins = _WIN_CHANCE[lower, higher] * mine
    return [
        *(2 * held, 2 * out, held == 0, held == 1, out == 0),
        *((wins * (from_bottom == place)).sum(axis=1) for place in (1, 2, 3)),
        (wins * (from_top == 1)).sum(axis=1),
        3 * (np.minimum(higher, 4) * (from_top == 1)).sum(axis=1),
        2 * (np.minimum(higher, 6) * (from_top == 2)).sum(axis=1),
        2 * (np.minimum(lower, 6) * (from_bottom == 1)).sum(axis=1),
        4 * (mine & (higher == 0)).sum(axis=1),
        4 * (mine & (higher >= from_top)).sum(axis=1),
        (np.maximum(lower + 1 - 2 * from_bottom, 0) * mine).sum(axis=1),
        wins.sum(axis=1) // 3,
    ]


def _voids(voids: Ints) -> Features:
    """The suits that the next three seats have failed to follow, four bits for each seat."""
    return [*(voids >> bit & 1 == 1 for bit in range(12)), *(voids & 0x111 << suit > 0 for suit in range(4))]


def _progress(
    taker: Ints, hearts_gone: Ints, queen: Ints, my_high: Ints, their_high: Ints, keenness: Ints, tricks: Ints
) -> Features:
    """How far the hand has come. Seats count from the one to play. The high cards are the spades above the queen."""
    by_rival, queen_out = (taker > 0) & (taker < NOBODY), queen != QUEEN_GONE
    return [
        taker >= 0,  # Always on, in place of a bias.
        *(taker == seat for seat in range(SEVERAL)),
        *(hearts_gone, hearts_gone == 0, 2 * hearts_gone * (taker == 0), 2 * hearts_gone * by_rival),
        *(queen == QUEEN_MINE, queen == QUEEN_THEIRS, 6 * my_high * queen_out, 6 * their_high * queen_out),
        ON * keenness // SHOOTER * ((taker == 0) | (taker == NOBODY)),
        tricks,
    ]


def _trick(taker: Ints, winner: Ints, led: Ints, hearts: Ints, queen: Ints, void: Ints, to_come: Ints) -> Features:
    """The open trick, with `to_come` seats to play after this one."""
    by_rival = (taker > 0) & (taker < NOBODY)
    return [
        *(to_come == 0, to_come == 1, winner == 2, winner == 3),
        *(led == suit for suit in range(4)),
        *(4 * hearts, queen == 1, hearts + queen > 0, void == 1),
        *(by_rival & (taker == winner), by_rival & (taker <= to_come)),
        by_rival & (taker != winner) & (taker > to_come),
        (taker == NOBODY) & (hearts + queen > 0),
    ]


def _passing(offset: Ints, chosen: Ints) -> Features:
    """How many seats on the cards go, and how many of them have been chosen."""
    return [*(offset == seats for seats in (1, 2, 3)), *(chosen == cards for cards in (0, 1, 2))]


def _card(kind: Ints, lower: Ints, higher: Ints, my_lowest: Ints, my_highest: Ints, queen: Ints) -> Features:
    """A card, under which the other seats hold `lower` cards of its suit, and over which they hold `higher`."""
    return [
        *(kind == value for value in range(HIGH_SPADE + 1)),
        *(2 * lower, 2 * higher, _WIN_CHANCE[lower, higher], lower == 0, higher == 0, my_lowest == 1, my_highest == 1),
        (kind == LOW_SPADE) & (queen == QUEEN_THEIRS),
        (kind == HIGH_SPADE) & (queen == QUEEN_THEIRS),
        (kind >= LOW_SPADE) & (queen == QUEEN_MINE),
    ]


def _effect(
    taker: Ints, does: Ints, lower: Ints, higher: Ints, stake: Ints, best_duck: Ints, voids: Ints, to_come: Ints
) -> Features:
    """The trick once a card is played to it. `lower` and `higher` are counted from the card that is then winning.

    `stake` is 0 for no points, 1 for hearts and 2 for the queen. `voids` of the seats to come are known not to follow.
    """
    wins, points, by_rival = does == WINS, stake > 0, (taker > 0) & (taker < NOBODY)
    holds = CERTAIN - (CERTAIN - _WIN_CHANCE[lower, higher]) * np.maximum(to_come - voids, 0) // 3
    takes, can_shoot = holds * wins, (taker == 0) | (taker == NOBODY)
    return [
        *(wins, does == DISCARDS, best_duck == 1, holds, takes, takes * points, takes * (stake == 2)),
        takes * (voids > 0),
        takes * to_come * np.maximum(8 - lower - higher, 0) // 16,
        *(wins & (to_come == 0), wins & (higher == 0), ~wins & (stake == 2)),
        *(wins & points & by_rival, ~wins & points & by_rival, wins & points & can_shoot, ~wins & points & can_shoot),
    ]


SUIT = Table(_suit, [2 << len(RANKS)])
VOIDS = Table(_voids, [1 << 12], after=SUIT)
PROGRESS = Table(_progress, [6, 14, 3, 3, 3, 3, 13], after=VOIDS)
TRICK = Table(_trick, [6, 4, 4, 4, 2, 2, 3], after=PROGRESS)
PASSING = Table(_passing, [4, 3], after=TRICK)
CARD = Table(_card, [6, 13, 13, 2, 2, 3], after=PASSING)
EFFECT = Table(_effect, [6, 3, 10, 6, 3, 2, 2, 4], after=CARD)
ROWS = np.ascontiguousarray(np.vstack([table.rows for table in (SUIT, VOIDS, PROGRESS, TRICK, PASSING, CARD, EFFECT)]))
