"""Arithmetic that gives the same bits on every platform, so that a bot's move can be checked by playing it again."""

from collections.abc import Collection
from math import fsum


def mean(numbers: Collection[float]) -> float:
    """The arithmetic mean. It avoids the built-in `sum`, whose rounding of floats changed in Python 3.12."""
    return fsum(numbers) / len(numbers)


def approximate_exp(x: float) -> float:
    """Approximate e to the power `x`: within 0.4% from -5 to 5, and positive and increasing beyond.

    `math.exp` calls the platform's C library, whose last bit varies. This takes five terms of the Taylor series at
    `x / 8` and squares the result three times, with operations that IEEE 754 defines exactly.
    """
    eighth = abs(x) / 8
    power = 1 + eighth * (1 + eighth * (1 / 2 + eighth * (1 / 6 + eighth / 24)))
    power *= power
    power *= power
    power *= power
    return power if x >= 0 else 1 / power
