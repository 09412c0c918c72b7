"""The value network of Nile's strong bot, which estimates how the game will end for a seat after each of its actions.

The first layer is applied to each crop alike, with the features of the table. The second takes the sum over the crops,
so one network serves every number of them. `benchmarks/nile_training` learns the weights by self-play.
"""

import json
from collections.abc import Sequence
from functools import cache
from math import fsum
from operator import add, mul
from pathlib import Path
from typing import NamedTuple

from kifu_nile.actions import Market, NileAction, Offering
from kifu_nile.bots.basic import NileObservation
from kifu_nile.bots.features import Features, Holding

Matrix = list[list[int]]
"""A row of weights for each output, in thousandths."""


class Weights(NamedTuple):
    table_to_first: Matrix
    crop_to_first: Matrix
    table_to_second: Matrix
    first_to_second: Matrix
    second_to_value: Matrix
    """A row for the end of a turn, for a market and for an offering."""


@cache
def weights() -> Weights:
    return Weights(**json.loads(Path(__file__).with_name("network.json").read_bytes()))


class Network:
    """Values the actions of one decision."""

    def __init__(self, observation: NileObservation) -> None:
        self._crops, self._features = observation.state.crops, Features(observation)
        table = self._features.of_table()
        self._first = _product(weights().table_to_first, table)
        self._second = _product(weights().table_to_second, table)
        # Most actions leave most crops as they are.
        self._of_crop = cache(self._crop_to_second)

    def value(self, action: NileAction) -> float:
        """Returns the log-odds of the seat's reward: half for winning, and half for the share of rivals beaten."""
        parts = [self._of_crop(crop, self._features.holding_after(crop, action)) for crop in self._crops]
        second = [max(0.0, fsum(unit)) for unit in zip(self._second, *parts, strict=True)]
        row = 1 if isinstance(action, Market) else 2 if isinstance(action, Offering) else 0
        return _product([weights().second_to_value[row]], second)[0]

    def _crop_to_second(self, crop: str, holding: Holding) -> list[float]:
        first = map(add, self._first, _product(weights().crop_to_first, self._features.of_crop(crop, holding)))
        return _product(weights().first_to_second, [max(0.0, unit) for unit in first])


def _product(matrix: Matrix, vector: Sequence[float]) -> list[float]:
    """`fsum` is exact, so the result is the same on every platform."""
    return [fsum(map(mul, row, vector)) / 1000 for row in matrix]
