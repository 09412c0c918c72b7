"""The rivals of the strong bots play by the rules, and are worth beating."""

import pytest

from benchmarks.tournament.match import RANDOM, WINS, Match, outcome, play_game
from benchmarks.tournament.styles import BOSS, NILE

STYLES = [*(("boss", rival) for rival in BOSS), *(("nile", rival) for rival in NILE)]


@pytest.mark.parametrize(("game", "rival"), STYLES, ids=[rival.name for _, rival in STYLES])
def test_each_style_beats_random_play(game, rival):
    match = Match(game, 2, (rival, RANDOM), WINS, deals=2)
    games = (play_game(match, 1, seating) for seating in match.contest(1).seatings())
    assert outcome(match, 1, games).estimate.mean > 0.5
