"""Pins the moves of the bots of Outlaws. If a digest changes, recorded moves of that bot can no longer be repeated."""

import pytest

from kifu import Chance
from kifu_outlaws import GAME as OUTLAWS
from kifu_outlaws.bots import basic, strong
from tests.games.move_digest import digest, observations


def test_the_basic_bot_makes_the_pinned_moves():
    decisions = observations(OUTLAWS, 2, range(12))
    assert (len(decisions), digest(basic.choose, decisions)) == (277, "5d9319397e08ec2c")


@pytest.mark.parametrize(
    ("seed", "expected"), [(0, "8e315b7dad0866af"), (1, "9341479fcb40c532"), (2, "fb71bd7bef0a6734")]
)
def test_the_strong_bot_makes_the_pinned_moves(seed, expected):
    decisions = observations(OUTLAWS, 2, [seed])
    assert digest(strong.choose, decisions[:: len(decisions) // 5][:5]) == expected


@pytest.mark.parametrize(
    ("bot", "expected"), [(basic, "347d673de651309f"), (strong, "73268d5e18c9343b")], ids=["basic", "strong"]
)
def test_each_bot_chooses_the_pinned_layouts(bot, expected):
    options = OUTLAWS.read_options({}, 2)
    state = OUTLAWS.after(OUTLAWS.initial(2, options), OUTLAWS.start(2, options, Chance(bytes(32))))
    assert digest(bot.choose, [OUTLAWS.observe(options, state, seat, list) for seat in (0, 1)] * 10) == expected
