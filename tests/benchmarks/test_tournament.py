"""Tests of the tournament's dealing, scoring and command."""

from dataclasses import replace
from random import Random

import pytest
from click.testing import CliRunner

from benchmarks.tournament.__main__ import main
from benchmarks.tournament.hearts import MATCHES
from benchmarks.tournament.hearts_ismcts import with_simulations
from benchmarks.tournament.match import BASIC, outcome, play, play_game
from service.arena.players import Strategy
from tests.games.hearts.positions import after, opening


def first_hands(match, seed, deals):
    """Returns what the challenger saw at its first decision of each game."""
    seen = []

    def choose(observation, rng):
        if len(observation.state.hand) == 13 and not observation.state.passed:
            seen.append((observation.seat, observation.state.direction, observation.state.hand))
        return observation.legal[0]

    match = replace(match, players=(Strategy("watcher", choose), BASIC), deals=deals)
    for seating in match.contest(seed).seatings():
        play_game(match, seed, seating)
    return seen


def test_the_challenger_plays_each_hand_of_a_deal_and_the_seed_picks_the_deals():
    seen = first_hands(MATCHES["hearts-strong"], seed=1, deals=4)
    assert [(seat, way) for seat, way, _ in seen] == [
        (seat, way) for way in ("left", "across", "right", "none") for seat in range(4)
    ]
    assert len({card for _, _, hand in seen[:4] for card in hand}) == 52
    assert seen[:4] == first_hands(MATCHES["hearts-strong"], 1, 1) != first_hands(MATCHES["hearts-strong"], 2, 1)


def test_a_bot_against_itself_comes_out_level_on_every_deal():
    match = replace(MATCHES["hearts-basic"], players=(BASIC, BASIC), deals=8)
    assert outcome(match, 1, play(match, seed=1, jobs=1)).earned == pytest.approx([0] * 8)


def test_open_spiels_bot_sheds_the_queen_under_an_ace():
    position = after(opening("2C 2S", "3C 3S QS", "4C 4S", "5C AS"), "2C 3C 4C 5C AS 2S")
    assert with_simulations(position.observation(1), Random(0)).card == "QS"


def test_the_command_reports_a_match_with_the_seats_asked_for_and_its_interval_and_times():
    output = CliRunner().invoke(main, ["boss-basic", "--deals", "2", "--seats", "4", "--seed", "1"]).stdout
    assert "boss-basic: 2 deals in 4 seatings, seed 1" in output
    assert "95% interval" in output
    assert "basic, ms of CPU a decision: mean" in output


def test_a_number_of_seats_that_one_game_lacks_is_refused_before_any_match_is_played():
    refused = CliRunner().invoke(main, ["boss-basic", "hearts-basic", "--deals", "1", "--seats", "3"])
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "Hearts is not played with 3 seats." in refused.stderr
