from random import Random

import pytest

from domain.games import GAMES
from domain.lengths.estimate import length_of
from domain.lengths.playouts import Move, playouts
from domain.lengths.routines import Routine


def test_a_person_looks_at_their_own_waking_hours_every_day():
    morning, evening = Routine.drawn(2, Random(0)).times
    assert 7 <= 24 * morning <= 15 <= 24 * evening <= 23
    routine = Routine((0.25, 0.75))
    assert [routine.next_look(moment) for moment in (3.0, 3.25, 3.5, 3.9)] == [3.25, 3.25, 3.75, 4.25]


def test_two_people_who_look_once_a_day_make_one_turn_each_a_day_however_many_moves_it_has():
    alternating = tuple(Move(number // 3 % 2, number) for number in range(3 * 200))
    length = length_of([alternating], seats=2, people=2)
    assert (length.minutes, length.days[0].mean) == (60, pytest.approx(100, abs=1))


def test_decisions_that_are_open_together_are_waited_for_together():
    game = GAMES["hearts"]
    first = next(playouts(game, 4, game.read_options({"start_score": 1}, 4), lambda: False))
    assert [move.after for move in first[:6]] == [0, 0, 0, 0, 4, 5]
    assert length_of([first[:4]], seats=4, people=4).minutes == 0.1


def test_playouts_are_the_same_each_time_and_only_whole_ones_count():
    game, checks = GAMES["nile"], iter(range(10**6))
    options = game.read_options({}, 2)
    whole = list(playouts(game, 2, options, lambda: False))
    time_for = len(whole[0]) + len(whole[1]) + 5
    assert list(playouts(game, 2, options, lambda: next(checks) >= time_for)) == whole[:2]
