from random import Random

import pytest

from kifu.testing import Position
from kifu.testing.play import at_random, played
from kifu_boss import GAME as BOSS
from kifu_boss.actions import Play
from kifu_boss.bots.basic import choose
from tests.games.boss.positions import HOLD, at_lap, at_round, boss, playing, send, turns, with_gang
from tests.games.strategies import wins


def choice(game):
    return choose(game.observation(game.waiting[0]), Random(0))


def test_it_goes_where_its_own_cards_show_the_money_to_be():
    assert choice(boss(rewards="new_york:3 boston:prison")).city == "new_york"


def test_it_holds_when_no_city_can_pay():
    game = at_lap(boss(rewards="new_york:0 boston:prison detroit:gun"), 5)
    assert choice(turns(game, HOLD)) == HOLD


def test_with_the_last_word_it_outnumbers_by_just_one_and_keeps_its_occasionals():
    game = with_gang(boss(rewards="boston:4"), 1, occasionals=1)
    assert choice(turns(at_lap(game, 5), send("boston", 2))) == send("boston", 3)


def test_it_spends_occasionals_to_take_a_rich_city():
    game = with_gang(boss(rewards="boston:4"), 1, experts=2)
    assert choice(turns(at_lap(game, 5), send("boston", 3))) == send("boston", 2, 2)


def test_it_looks_elsewhere_once_nobody_can_take_its_best_city():
    game = turns(boss(rewards="boston:4 detroit:gun", first=1), send("boston", 2))
    assert choice(turns(at_lap(game, 5), send("new_york", 6, 3))) == send("chicago", 1)


def test_it_takes_chicago_when_that_pays_best():
    game = turns(at_round(boss(later={3: "boston:prison"}), 3), HOLD, send("new_york", 1))
    game = playing(game, "new_york:2 detroit:gun new_york:3 detroit:2 boston:3 detroit:3 boston:4")
    assert choice(game) == send("chicago", 1)


def test_it_saves_its_high_card_for_last_when_chicago_is_its_own():
    game = turns(boss(), send("boston", 1), HOLD).after(send("chicago", 1))
    game = playing(game.after(Play("boston:4")), "detroit:2 boston:hospital detroit:3").after(HOLD)
    assert choice(game) == Play("new_york:2")


@pytest.mark.parametrize("seats", BOSS.seat_counts)
def test_its_choices_are_legal_and_repeatable(seats):
    for position, seat, action in played(Position.dealt(BOSS, seats), choose):
        assert action is None or choice(position) == action in position.legal(seat)


def test_it_beats_random_play_from_either_seat():
    assert wins(BOSS, choose, at_random, games=40) >= 36
