"""The arithmetic that The Boss's bots use in place of functions that differ between platforms."""

import math
from itertools import pairwise

import pytest

from kifu_boss.bots.arithmetic import approximate_exp, mean


def test_the_exponential_is_close_to_the_true_one_from_minus_five_to_five():
    for tenths in range(-50, 51):
        assert approximate_exp(tenths / 10) == pytest.approx(math.exp(tenths / 10), rel=0.004)


def test_the_exponential_is_positive_finite_and_increasing_for_any_lead_in_money():
    assert all(0 < low < high < math.inf for low, high in pairwise(map(approximate_exp, range(-300, 301))))


def test_the_mean_is_not_spoiled_by_rounding():
    assert mean([1e16, 3.0, -1e16]) == 1.0
