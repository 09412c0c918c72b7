"""Pins the moves of The Boss's bots. If a digest changes, recorded moves of that bot can no longer be repeated."""

import pytest

from kifu_boss import GAME as BOSS
from kifu_boss.bots import basic, strong
from tests.games.move_digest import digest, observations


@pytest.mark.parametrize(
    ("seats", "moves", "expected"),
    [(2, 214, "a37693b14abfd22d"), (3, 305, "6d4f91d3672824b0"), (4, 431, "3e91a0c0f5409654")],
)
def test_the_basic_bot_makes_the_pinned_moves(seats, moves, expected):
    decisions = observations(BOSS, seats, range(3))
    assert (len(decisions), digest(basic.choose, decisions)) == (moves, expected)


@pytest.mark.parametrize(
    ("seats", "moves", "expected"),
    [(2, 40, "ac10603d1ac1d07e"), (3, 10, "a9e711355a28b93c"), (4, 10, "367982b845cabe3e")],
)
def test_the_strong_bot_makes_the_pinned_moves(seats, moves, expected):
    decisions = observations(BOSS, seats, [0])
    spread = decisions[:: len(decisions) // moves][:moves]
    assert {observation.state.phase for observation in spread} == {"sending", "playing"}
    assert digest(strong.choose, spread) == expected
