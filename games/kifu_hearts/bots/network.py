"""The policy networks, which score each candidate of a decision. `benchmarks/hearts_training` makes their weights.

Their arithmetic is exact, so every platform gets the same scores in whatever order its matrix library adds. Inputs and
activations are integers, weights are multiples of `1 / WEIGHT_SCALE`, and no sum needs more bits than a `float32` has.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np

from kifu_hearts.bots.batch import Ints
from kifu_hearts.bots.features import Choices, Floats, Kind

WEIGHTS = Path(__file__).with_name("weights.npz")
WEIGHT_SCALE = 128
LARGEST_ACTIVATION = 2047
# A candidate that scores this much less than another is e times less likely.
SCORE_UNIT = 32
# OpenBLAS starts threads for a larger product than this, and a search must keep to one core.
_ROWS_AT_ONCE = 32

_ODDS = np.array([(SCORE_UNIT - 1) ** gap * 2**20 // SCORE_UNIT**gap for gap in range(14 * SCORE_UNIT)], np.int64)


class Network(NamedTuple):
    situation: Floats
    candidate: Floats
    hidden: Floats
    output: Floats

    def scores(self, choices: Choices) -> Ints:
        sums = _product(choices.candidates, self.candidate)
        sums += _product(choices.situations, self.situation).take(choices.decisions, axis=0)
        second = _activated(_product(_activated(sums), self.hidden))
        return _product(second, self.output)[:, 0].astype(np.int64)


@cache
def load(path: Path = WEIGHTS) -> dict[Kind, Network]:
    with np.load(path) as stored:
        return {
            kind: Network(*(stored[f"{kind}_{layer}"].astype(np.float32) / WEIGHT_SCALE for layer in Network._fields))
            for kind in get_args(Kind)
        }


def gaps(choices: Choices) -> Ints:
    """How far each candidate's score is below the best of its decision."""
    scores = load()[choices.kind].scores(choices)
    return np.maximum.reduceat(scores, choices.starts)[choices.decisions] - scores


def odds(gaps: Ints) -> Ints:
    """The relative chances that candidates with these gaps are chosen."""
    return _ODDS.take(gaps, mode="clip")


def _activated(sums: Floats) -> Floats:
    return np.floor(sums.clip(0, LARGEST_ACTIVATION, out=sums), out=sums)


def _product(inputs: Floats, weights: Floats) -> Floats:
    (width, outputs), whole = weights.shape, len(inputs) - len(inputs) % _ROWS_AT_ONCE
    sums = np.empty((len(inputs), outputs), np.float32)
    blocks = inputs[:whole].reshape(-1, _ROWS_AT_ONCE, width)
    np.matmul(blocks, weights, out=sums[:whole].reshape(-1, _ROWS_AT_ONCE, outputs))
    np.matmul(inputs[whole:], weights, out=sums[whole:])
    return sums
