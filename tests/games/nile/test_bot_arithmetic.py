import math
from itertools import pairwise

import pytest

from kifu import Generator
from kifu_nile.bots.arithmetic import exp, powers, soft_minimum


def test_powers_start_with_one():
    assert powers(0.5, 4) == [1, 0.5, 0.25, 0.125]


def test_exp_is_within_a_hundredth_from_minus_five_to_five():
    for tenths in range(-50, 51):
        assert exp(tenths / 10) == pytest.approx(math.exp(tenths / 10), rel=0.01)


def test_exp_is_positive_and_increasing_far_beyond_that():
    assert all(0 < low < high for low, high in pairwise(map(exp, range(-1000, 1000))))


def test_the_soft_minimum_is_close_to_the_exact_one():
    rng = Generator(0)
    for _ in range(500):
        spread, softness = rng.choice([0, 1, 14]), rng.uniform(0.7, 1.3)
        values = [rng.uniform(0, spread) for _ in range(rng.randint(1, 10))]
        exact = -softness * math.log(sum(math.exp(-value / softness) for value in values))
        assert soft_minimum(values, softness) == pytest.approx(exact, abs=0.005)
