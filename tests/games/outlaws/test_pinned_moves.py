"""Pins the moves of the bots of Outlaws. If a digest changes, that bot needs a new version in `bot_versions`."""

import pytest

from kifu import Chance
from kifu_outlaws import GAME as OUTLAWS
from tests.games.move_digest import digest, observations

RANDOM, BASIC, STRONG = "outlaws/random/1", "outlaws/basic/1", "outlaws/strong/2"


def test_the_basic_bot_makes_the_pinned_moves():
    decisions = observations(OUTLAWS, 2, range(12))
    assert (len(decisions), digest(OUTLAWS, BASIC, decisions)) == (277, "5d9319397e08ec2c")


@pytest.mark.parametrize(
    ("seed", "expected"), [(0, "8e315b7dad0866af"), (1, "9341479fcb40c532"), (2, "fb71bd7bef0a6734")]
)
def test_the_strong_bot_makes_the_pinned_moves(seed, expected):
    decisions = observations(OUTLAWS, 2, [seed])
    assert digest(OUTLAWS, STRONG, decisions[:: len(decisions) // 5][:5]) == expected


@pytest.mark.parametrize(
    ("bot", "expected"), [(BASIC, "347d673de651309f"), (STRONG, "73268d5e18c9343b")], ids=["basic", "strong"]
)
def test_each_bot_chooses_the_pinned_layouts(bot, expected):
    options = OUTLAWS.read_options({}, 2)
    state = OUTLAWS.after(OUTLAWS.initial(2, options), OUTLAWS.start(2, options, Chance(bytes(32))))
    assert digest(OUTLAWS, bot, [OUTLAWS.observe(options, state, seat, list) for seat in (0, 1)] * 10) == expected


def test_the_random_bot_makes_the_pinned_moves():
    """They change if the order of the legal actions does."""
    assert digest(OUTLAWS, RANDOM, observations(OUTLAWS, 2, [0])) == "a02b3581e46af0d8"
