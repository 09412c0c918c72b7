"""Pins the moves of Nile's bots. If a digest changes, that bot needs a new version in `bot_versions`."""

import pytest

from kifu_nile import GAME as NILE
from tests.games.move_digest import digest, observations

RANDOM, BASIC, STRONG = "nile/random/1", "nile/basic/1", "nile/strong/3"


@pytest.mark.parametrize(
    ("seats", "moves", "expected"),
    [
        (2, 175, "3d1ef9bbb7b30ab0"),
        (3, 171, "d4759935769d8b63"),
        (4, 161, "f141419bb197b6ed"),
        (5, 239, "3d7c784a43019e46"),
        (6, 306, "b4803a4979398a65"),
    ],
)
def test_the_basic_bot_makes_the_pinned_moves(seats, moves, expected):
    decisions = observations(NILE, seats, range(3))
    assert (len(decisions), digest(NILE, BASIC, decisions)) == (moves, expected)


@pytest.mark.parametrize(
    ("seats", "moves", "expected"),
    [(2, 5, "394ad79da393d2ea"), (3, 40, "683c4dff322a49f5"), (4, 40, "5811acbcee49c065"), (6, 40, "1f7554c924fb202b")],
)
def test_the_strong_bot_makes_the_pinned_moves(seats, moves, expected):
    decisions = observations(NILE, seats, [0])
    # Counted back from the end, where rollouts play the game out.
    spread = decisions[-2 :: -(len(decisions) // moves)][:moves]
    assert digest(NILE, STRONG, spread) == expected


def test_the_random_bot_makes_the_pinned_moves():
    """They change if the order of the legal actions does."""
    assert digest(NILE, RANDOM, observations(NILE, 2, [0])) == "36e43143bc77eeb5"
