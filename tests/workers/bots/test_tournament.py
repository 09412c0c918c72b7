"""Tests of the tournament's dealing, scoring and statistics."""

from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from benchmarks.tournament import intervals
from benchmarks.tournament.__main__ import main
from benchmarks.tournament.hearts import MATCHES
from benchmarks.tournament.hearts_ismcts import with_simulations
from benchmarks.tournament.match import SCORE, WINS, play
from benchmarks.tournament.players import Player, basic
from kifu import Result
from tests.games.hearts.positions import after, opening


def first_hands(match, seed, deals):
    """Returns what the challenger saw at its first decision of each game."""
    seen = []

    def move(observation, rng):
        if len(observation.state.hand) == 13 and not observation.state.passed:
            seen.append((observation.seat, observation.state.direction, observation.state.hand))
        return observation.legal[0], 0.0

    list(play(replace(match, challenger=lambda: Player("watcher", move), rival=basic), seed, deals))
    return seen


def test_the_challenger_plays_each_hand_of_a_deal_and_the_seed_picks_the_deals():
    seen = first_hands(MATCHES["hearts-strong"], seed=1, deals=4)
    assert [(seat, way) for seat, way, _ in seen] == [
        (seat, way) for way in ("left", "across", "right", "none") for seat in range(4)
    ]
    assert len({card for _, _, hand in seen[:4] for card in hand}) == 52
    assert seen[:4] == first_hands(MATCHES["hearts-strong"], 1, 1) != first_hands(MATCHES["hearts-strong"], 2, 1)


def test_a_bot_against_itself_comes_out_level_on_every_deal():
    *_, tally = play(replace(MATCHES["hearts-basic"], rival=basic), seed=1, deals=8)
    assert tally.earned == pytest.approx([0] * 8)


@pytest.mark.parametrize(("ranks", "wins", "score"), [((1, 2), 1, 1), ((2, 1), 0, 0), ((1, 1), 0, 0.5)])
def test_a_draw_is_no_win_and_half_a_score(ranks, wins, score):
    game = SimpleNamespace(result=lambda state: Result("played_out", ranks, None))
    assert (WINS.of(game, None, 0), SCORE.of(game, None, 0)) == (wins, score)


def test_the_intervals_match_the_textbook():
    assert intervals.of_mean([1, 3] * 50) == pytest.approx((1.803, 2.197), abs=0.001)
    assert intervals.of_share([1] * 90 + [0] * 10) == pytest.approx((0.826, 0.945), abs=0.002)
    assert intervals.of_share([1] * 100) == pytest.approx((0.963, 1), abs=0.001)


def test_open_spiels_bot_answers_from_its_own_process_and_sheds_the_queen_under_an_ace():
    position = after(opening("2C 2S", "3C 3S QS", "4C 4S", "5C AS"), "2C 3C 4C 5C AS 2S")
    action, seconds = with_simulations().move(position.observation(1), Random(0))
    assert action.card == "QS"
    assert seconds > 0


def test_the_command_reports_a_match_with_its_interval_and_times():
    output = CliRunner().invoke(main, ["hearts-basic", "--deals", "30", "--seed", "1"]).stdout
    assert "hearts-basic: 30 deals in 4 seatings, seed 1" in output
    assert "95% interval" in output
    assert "basic, ms of CPU a decision: mean" in output
