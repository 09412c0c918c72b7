"""Pins the moves of the bots of Hearts. If a digest changes, recorded moves of that bot can no longer be repeated."""

import pytest

from kifu_hearts import GAME as HEARTS
from kifu_hearts.bots import basic, strong
from tests.games.move_digest import digest, observations


def test_the_basic_bot_makes_the_pinned_moves():
    decisions = observations(HEARTS, 4, range(3))
    assert (len(decisions), digest(basic.choose, decisions)) == (1499, "627dc556440b342c")


@pytest.mark.parametrize(("seed", "expected"), [(0, "46eeabd03c1f53ba"), (1, "14cd1bfd808ccfcf")])
def test_the_strong_bot_makes_the_pinned_moves(seed, expected):
    decisions = observations(HEARTS, 4, [seed], start_score=30)
    spread = decisions[:: len(decisions) // 9][:9]
    assert {observation.state.phase for observation in spread} == {"passing", "playing"}
    assert digest(strong.choose, spread) == expected
