"""Pins the moves of the bots of Hearts. If a digest changes, that bot needs a new version in `bot_versions`."""

import pytest

from kifu_hearts import GAME as HEARTS
from tests.games.move_digest import digest, observations

RANDOM, BASIC, STRONG = "hearts/random/1", "hearts/basic/1", "hearts/strong/3"


def test_the_basic_bot_makes_the_pinned_moves():
    decisions = observations(HEARTS, 4, range(3))
    assert (len(decisions), digest(HEARTS, BASIC, decisions)) == (1499, "627dc556440b342c")


@pytest.mark.parametrize(("seed", "expected"), [(0, "053be4aa332c1548"), (1, "5a97e847bfbef187")])
def test_the_strong_bot_makes_the_pinned_moves(seed, expected):
    decisions = observations(HEARTS, 4, [seed], start_score=30)
    spread = decisions[:: len(decisions) // 9][:9]
    assert {observation.state.phase for observation in spread} == {"passing", "playing"}
    assert digest(HEARTS, STRONG, spread) == expected


def test_the_random_bot_makes_the_pinned_moves():
    """They change if the order of the legal actions does."""
    assert digest(HEARTS, RANDOM, observations(HEARTS, 4, [0])) == "abb1f2bad3182f98"
