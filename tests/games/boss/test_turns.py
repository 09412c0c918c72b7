from itertools import product

import pytest

from domain.refusals import IllegalMove, Malformed
from kifu_boss import GAME as BOSS
from kifu_boss.actions import Play
from kifu_boss.cards import CHICAGO, FACES
from kifu_boss.state import Crew
from tests.games.boss.positions import (
    HOLD,
    at_lap,
    boss,
    city_of,
    playing,
    round_of,
    seat_of,
    send,
    turns,
    with_gang,
)


def lap_order(game):
    seats = []
    for _ in range(game.state.seats):
        seats.append(game.waiting[0])
        game = turns(game, HOLD)
    return seats


def accepts(game, action):
    try:
        return bool(game.decide(action))
    except IllegalMove:
        return False


def test_a_turn_is_a_sending_and_then_a_card():
    game = boss()
    assert game.refusal(Play("new_york:1")) == "wrong_phase"
    game = game.after(send("boston", 1))
    assert (game.waiting, game.seen_by(0).phase) == ((0,), "playing")
    assert game.refusal(HOLD) == game.refusal(send("memphis")) == "wrong_phase"
    game = game.after(Play("new_york:1"))
    assert (game.waiting, game.seen_by(0).phase) == ((1,), "sending")


def test_a_seat_with_nobody_to_send_is_still_asked():
    assert turns(boss(), send("boston", 6, 3), HOLD).legal(0) == (HOLD,)


def test_a_seat_with_one_card_is_still_asked():
    assert at_lap(boss(), 5).after(HOLD).legal(0) == (Play("boston:hospital"),)


def test_sent_gangsters_leave_the_reserve_for_the_city():
    game = turns(boss(), send("boston", 2, 1), HOLD, send("boston", 1, 1))
    assert city_of(game, "boston").gangsters == (Crew(3, 2), Crew(0, 0))
    assert (seat_of(game, 0).experts, seat_of(game, 0).occasionals) == (3, 1)


def test_cards_lie_under_their_city_in_order_of_play():
    game = playing(boss(), "new_york:3 detroit:2 new_york:1")
    assert city_of(game, "new_york").played == ("new_york:3", "new_york:1")
    assert game.seen_by(0).hand == ("new_york:2", "boston:4", "boston:hospital")


@pytest.mark.parametrize("card", ["detroit:2", "new_york:0", "new_york:1", "memphis:1"])
def test_another_seats_card_a_reward_a_played_card_and_an_unused_card_are_not_held(card):
    assert playing(boss(), "new_york:1 detroit:3").after(HOLD).refusal(Play(card)) == "card_not_held"


@pytest.mark.parametrize(("seats", "city"), [(2, "kansas_city"), (3, "memphis"), (3, "philadelphia")])
def test_a_city_that_a_smaller_table_drops_is_not_in_play(seats, city):
    assert boss(seats).refusal(send(city, 1)) == "city_not_in_play"


@pytest.mark.parametrize(
    ("experts", "occasionals"), [(7, 0), (1, 4), (2**64, 0), (1, 10**4000), (1e308, 0)], ids=range(5)
)
def test_a_seat_cannot_send_more_than_its_reserve(experts, occasionals):
    typed = {"type": "send", "city": "boston", "experts": experts, "occasionals": occasionals}
    assert boss().refusal(typed) == "not_enough_gangsters"


def test_a_sending_must_outnumber_and_not_just_equal():
    game = turns(boss(), send("boston", 1, 1))
    assert game.refusal(send("boston", 2)) == "must_outnumber"
    assert accepts(game, send("boston", 1, 2))


def test_a_sending_must_outnumber_each_rival_but_not_all_together():
    game = turns(boss(3), send("boston", 2), send("boston", 3))
    assert game.refusal(send("boston", 3)) == "must_outnumber"
    assert accepts(game, send("boston", 4))


def test_gangsters_already_there_count_towards_outnumbering():
    game = turns(boss(), send("boston", 2), send("boston", 3))
    assert game.refusal(send("boston", 1)) == "must_outnumber"
    assert accepts(game, send("boston", 2))


def test_occasionals_need_an_expert_of_their_own_seat_in_that_city():
    game = turns(boss(), send("boston", 1), send("detroit", 1))
    assert game.refusal(send("detroit", 0, 2)) == "occasional_needs_expert"
    assert accepts(game, send("boston", 0, 1))


def test_chicago_needs_a_gangster_of_ones_own_in_another_city():
    game = turns(boss(), send("boston", 1))
    assert game.refusal(send("chicago", 1)) == "chicago_needs_another_city"
    assert accepts(turns(game, send("boston", 2)), send("chicago", 1))


def test_last_rounds_gangsters_do_not_open_chicago():
    assert round_of(boss(), HOLD, send("boston", 1)).refusal(send("chicago", 1), 1) == "chicago_needs_another_city"


@pytest.mark.parametrize(
    ("sending", "code"),
    [
        (send("memphis"), "city_not_in_play"),
        (send("cincinnati"), "nobody_sent"),
        (send("cincinnati", 7), "not_enough_gangsters"),
        (send("chicago", 0, 4), "not_enough_gangsters"),
        (send("cincinnati", 0, 1), "banished"),
        (send("chicago", 0, 1), "chicago_needs_another_city"),
        (send("boston", 0, 1), "occasional_needs_expert"),
        (send("boston", 1), "must_outnumber"),
    ],
)
def test_the_first_code_that_applies_is_given(sending, code):
    game = with_gang(turns(boss(3), send("boston", 2), send("cincinnati", 2)), 2, banished=True)
    assert game.refusal(sending) == code


def test_the_listed_sendings_are_exactly_the_accepted_ones():
    game = with_gang(turns(boss(3), send("boston", 1), send("boston", 2, 1), send("detroit", 2)), 0, banished=True)
    every = [send(*what) for what in product([*FACES, CHICAGO], range(8), range(5))]
    assert {HOLD, *(sending for sending in every if accepts(game, sending))} == set(game.legal())


def test_a_missing_count_means_none():
    assert BOSS.read_action({"type": "Send", "city": "NEW_YORK", "experts": 2}) == send("new_york", 2, 0)


@pytest.mark.parametrize(
    "typed",
    [
        {"type": "send", "city": "boston", "experts": -1},
        {"type": "send", "city": "boston", "experts": True},
        {"type": "send", "city": "boston", "experts": 1, "occasionals": 0.5},
        {"type": "send", "city": "paris", "experts": 1},
        {"type": "send", "experts": 1},
        {"type": "hold", "city": "boston"},
        {"type": "play", "card": "boston:gun"},
        {"type": "play", "card": "chicago:1"},
    ],
)
def test_an_unknown_name_or_a_bad_count_is_malformed(typed):
    with pytest.raises(Malformed):
        BOSS.read_action(typed)


@pytest.mark.parametrize("lap", [1, 2, 3, 4])
def test_the_first_four_laps_go_clockwise_from_the_start_seat_whatever_the_reserves(lap):
    assert lap_order(at_lap(with_gang(boss(4, first=2), 2, occasionals=0), lap)) == [2, 3, 0, 1]


def test_lap_five_goes_by_reserve_counting_experts_and_occasionals_alike():
    game = turns(boss(3), send("boston", 1, 3), send("detroit", 3), send("new_york", 2))
    assert lap_order(at_lap(game, 5)) == [2, 1, 0]


def test_equal_reserves_take_lap_five_clockwise_from_the_start_seat():
    game = turns(boss(4, first=2), send("boston", 1), HOLD, send("detroit", 1), HOLD)
    assert lap_order(at_lap(game, 5)) == [3, 1, 2, 0]


def test_the_last_sending_of_lap_four_counts_for_lap_five():
    assert lap_order(turns(at_lap(boss(), 4), send("boston", 1), send("detroit", 2))) == [0, 1]
    assert lap_order(turns(at_lap(boss(), 4), send("boston", 2), send("detroit", 1))) == [1, 0]


def test_lap_fives_order_is_counted_once():
    game = turns(at_lap(boss(3), 5), send("boston", 6))
    assert (game.waiting, game.seen_by(None).order) == ((1,), (0, 1, 2))


def test_an_expert_who_is_away_does_not_count_for_lap_five():
    game = round_of(boss(rewards="boston:prison"), HOLD, send("boston", 1))
    assert (game.state.start_seat, lap_order(at_lap(game, 5))) == (1, [0, 1])


def test_a_police_card_is_turned_up_when_lap_three_ends():
    game = turns(at_lap(boss(), 3), HOLD)
    assert game.seen_by(None).police == ()
    assert turns(game, HOLD).seen_by(None).police == ("gold",)
