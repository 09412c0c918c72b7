"""Pins the moves of The Boss's bots. If a digest changes, that bot needs a new version in `bot_versions`."""

import pytest

from kifu_boss import GAME as BOSS
from tests.games.move_digest import digest, observations

RANDOM, BASIC, STRONG = "boss/random/1", "boss/basic/1", "boss/strong/2"


@pytest.mark.parametrize(
    ("seats", "moves", "expected"),
    [(2, 214, "a37693b14abfd22d"), (3, 305, "6d4f91d3672824b0"), (4, 431, "3e91a0c0f5409654")],
)
def test_the_basic_bot_makes_the_pinned_moves(seats, moves, expected):
    decisions = observations(BOSS, seats, range(3))
    assert (len(decisions), digest(BOSS, BASIC, decisions)) == (moves, expected)


@pytest.mark.parametrize(
    ("seats", "moves", "expected"),
    [(2, 40, "ac10603d1ac1d07e"), (3, 10, "a9e711355a28b93c"), (4, 10, "367982b845cabe3e")],
)
def test_the_strong_bot_makes_the_pinned_moves(seats, moves, expected):
    decisions = observations(BOSS, seats, [0])
    spread = decisions[:: len(decisions) // moves][:moves]
    assert {observation.state.phase for observation in spread} == {"sending", "playing"}
    assert digest(BOSS, STRONG, spread) == expected


def test_the_random_bot_makes_the_pinned_moves():
    """They change if the order of the legal actions does."""
    assert digest(BOSS, RANDOM, observations(BOSS, 2, [0])) == "7efa7613cf52dd30"
