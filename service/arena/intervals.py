"""Means over independent deals, with their 95% confidence intervals."""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import NormalDist, fmean, variance

from msgspec import Struct

_Z = NormalDist().inv_cdf(0.975)
_T_FOR_FEW_DEGREES = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}
# With fewer deals, their variance is too rough a guess to narrow the interval of a share by.
_ENOUGH_DEALS = 30


class Estimate(Struct, frozen=True):
    mean: float
    interval: tuple[float, float] | None


def of_mean(values: Sequence[float], least: float = -inf, most: float = inf) -> Estimate:
    """Student's interval, cut to the values that are possible. A single value has none."""
    mean = fmean(values)
    if len(values) < 2:
        return Estimate(mean, None)
    margin = _t(len(values) - 1) * sqrt(variance(values) / len(values))
    return Estimate(mean, (max(least, mean - margin), min(most, mean + margin)))


def of_share(values: Sequence[float]) -> Estimate:
    """Wilson's interval, which keeps its coverage near 100%, for as many coin tosses as would be this precise.

    A value from 0 to 1 varies no more than a toss does, so one toss for each is safe where the variance is not known.
    """
    share, spread = fmean(values), variance(values) if len(values) >= _ENOUGH_DEALS else 0
    tosses = len(values) * (share * (1 - share) / spread if spread else 1)
    centre, margin = share + _Z**2 / (2 * tosses), _Z * sqrt(share * (1 - share) / tosses + (_Z / (2 * tosses)) ** 2)
    low, high = ((centre + side * margin) / (1 + _Z**2 / tosses) for side in (-1, 1))
    return Estimate(share, (min(share, max(0.0, low)), max(share, min(1.0, high))))


def _t(degrees: int) -> float:
    """Returns the 97.5th percentile of Student's distribution, from a table or the Cornish-Fisher expansion."""
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return _T_FOR_FEW_DEGREES.get(degrees) or _Z + sum(term / degrees**power for power, term in enumerate(terms, 1))
