"""Powers, exponentials and a soft minimum that give the same floats on every platform.

`math.exp`, `math.log` and `**` come from the platform's C library, so their last digit may differ, and that can change
a bot's move. These use only `+`, `-`, `*`, `/` and `sqrt`, whose results IEEE 754 fixes.
"""

from collections.abc import Sequence
from itertools import accumulate, repeat
from math import sqrt
from operator import mul

LOG_2 = 0.6931471805599453


def powers(base: float, count: int) -> list[float]:
    """Returns the first `count` powers of `base`, starting with 1."""
    return list(accumulate(repeat(base, count - 1), mul, initial=1.0))


def exp(x: float) -> float:
    """Approximates e to the power `x`, within 1% from -5 to 5. It is positive and increasing everywhere."""
    small = x / 16.0 if x > 0.0 else x / -16.0
    y = 1.0 + small * (1.0 + small * (0.5 + small / 6.0))
    y *= y
    y *= y
    y *= y
    return y * y if x > 0.0 else 1.0 / (y * y)


def soft_minimum(values: Sequence[float], softness: float) -> float:
    """Approximates `-softness * log(sum(exp(-value / softness)))`, for up to ten values."""
    least, total = min(values), 0.0
    for value in values:
        total += 1.0 if value == least else exp((least - value) / softness)
    # Two terms of the series for a logarithm are enough for the fourth root, which is between 1 and 1.8.
    root = sqrt(sqrt(total))
    t = (root - 1) / (root + 1)
    return least - softness * 8 * t * (1 + t * t / 3)
