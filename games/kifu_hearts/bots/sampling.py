"""Arrays of random numbers from a bot's generator. NumPy's own generators may change from one release to the next."""

from math import prod
from random import Random

import numpy as np

from kifu_hearts.bots.batch import Ints

BITS = 16


def draws(rng: Random, *shape: int) -> Ints:
    """Random integers of `BITS` bits each."""
    size = prod(shape) * BITS
    return np.frombuffer(rng.getrandbits(size).to_bytes(size // 8, "little"), "<u2").astype(np.int64).reshape(shape)


def shuffled(cards: Ints, number: int, rng: Random) -> Ints:
    """`number` rows, each with the cards in an order of its own."""
    keys = draws(rng, number, len(cards)) << BITS | draws(rng, number, len(cards))
    return cards[keys.argsort(axis=1, kind="stable")]


def resampled(weights: Ints, number: int, rng: Random) -> Ints:
    """`number` indexes of `weights`, in random order and in proportion to their weights (systematic resampling)."""
    totals = weights.cumsum()
    marks = (np.arange(number) + rng.random()) / number * totals[-1]
    places = np.minimum(totals.searchsorted(marks.astype(np.int64), side="right"), len(weights) - 1)
    return shuffled(places, 1, rng).ravel()
