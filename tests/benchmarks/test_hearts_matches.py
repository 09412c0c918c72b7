"""Tests of the matches against an earlier strong Hearts bot and against moon shooters."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.tournament.earlier_bots import strong_bot_at
from benchmarks.tournament.hearts_matches import MATCHES
from benchmarks.tournament.match import BASIC, RANDOM, Measure, outcome, play_game
from kifu_hearts.bots import strong
from tests.games.hearts.positions import cards, passing


def earned(match, **changes):
    match = replace(match, **changes)
    return outcome(match, 1, (play_game(match, 1, seating) for seating in match.contest(1).seatings())).earned


@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("hearts-version-2", (BASIC, BASIC, RANDOM, RANDOM)),
        ("hearts-version-2-with-shooters", (BASIC, BASIC, RANDOM, BASIC)),
    ],
)
def test_a_match_credits_the_better_player_and_leaves_equals_level(name, players):
    assert sum(earned(MATCHES[name], players=players, deals=8)) / 8 > 3
    assert earned(MATCHES[name], players=(BASIC,) * 4, deals=2) == [0, 0]


def test_the_moon_shooter_shoots_the_moon():
    def shot(table, seat):
        return float(sum(lost[0]) == 78 and not lost[0][seat]) if (lost := table.state.history) else None

    assert sum(earned(MATCHES["hearts-shooter"], measure=Measure("moons", shot), deals=16)) / 16 > 0.05


def test_a_bot_from_git_plays_with_its_own_modules():
    choose = strong_bot_at("hearts", "HEAD")
    observation = passing("2C 5C 8C 9C 3D 6D 9D 2H 4H 7H QS KS AS").observation(0)
    assert choose(observation, Random(0), 20).cards == cards("QS KS AS")
    used = {getattr(value, "__module__", "") for value in choose.__globals__.values()}
    assert choose is not strong.choose
    assert not any(module.startswith("kifu_hearts.bots") for module in used)
