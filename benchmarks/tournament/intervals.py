"""95% confidence intervals for the mean of independent deals, by the normal approximation."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, variance

Z = NormalDist().inv_cdf(0.975)
# With fewer, the approximation would promise too much.
ENOUGH_DEALS = 30


def of_mean(values: Sequence[float]) -> tuple[float, float]:
    mean, margin = fmean(values), Z * sqrt(variance(values) / len(values))
    return mean - margin, mean + margin


def of_share(values: Sequence[float]) -> tuple[float, float]:
    """Wilson's interval, which stays honest near 100%, for as many coin tosses as would be this precise."""
    share, spread = fmean(values), variance(values)
    tosses = len(values) * (share * (1 - share) / spread if spread else 1)
    centre, margin = share + Z**2 / (2 * tosses), Z * sqrt(share * (1 - share) / tosses + (Z / (2 * tosses)) ** 2)
    return (centre - margin) / (1 + Z**2 / tosses), (centre + margin) / (1 + Z**2 / tosses)
