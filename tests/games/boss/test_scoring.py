import pytest

from kifu_boss.state import Crew, Outcome
from tests.games.boss.positions import (
    HOLD,
    at_round,
    at_the_end,
    boss,
    playing,
    round_of,
    row,
    seat_of,
    send,
    turns,
    with_gang,
)

THREE_ROUNDS = "gold gold both silver silver"


def experts_by_round(game, seat, rounds):
    return [seat_of(at_round(game, number), seat).experts for number in rounds]


def chicago(game):
    return next(outcome for outcome in game.seen_by(None).history[-1] if outcome.city == "chicago")


def test_each_city_goes_to_the_seat_with_most_gangsters_and_an_empty_one_to_nobody():
    game = round_of(boss(rewards="boston:4 detroit:2"), send("boston", 2), send("boston", 1, 2), send("detroit", 1))
    assert game.seen_by(None).history == (
        (
            Outcome("new_york", "new_york:0", None),
            Outcome("chicago", 1, None),
            Outcome("boston", "boston:4", 1),
            Outcome("detroit", "detroit:2", 0),
        ),
    )
    assert [seat_of(game, seat).money for seat in (0, 1)] == [2, 4]


def test_the_gun_kills_one_of_the_winners_experts_for_good():
    game = round_of(boss(rewards="detroit:gun"), send("detroit", 1), send("detroit", 3))
    assert experts_by_round(game, 1, [2, 3, 4, 5]) == [5, 5, 5, 5]
    assert [(seat_of(game, seat).experts, seat_of(game, seat).killed) for seat in (0, 1)] == [(6, 0), (5, 1)]


def test_hospital_keeps_one_expert_for_the_next_round():
    game = round_of(boss(rewards="boston:hospital"), send("boston", 2))
    assert experts_by_round(game, 0, [2, 3, 4]) == [5, 6, 6]
    assert (seat_of(game, 0).away, seat_of(at_round(game, 3), 0).away) == ((3,), ())


def test_prison_keeps_one_expert_for_the_next_two_rounds():
    game = round_of(boss(rewards="boston:prison"), send("boston", 2))
    assert experts_by_round(game, 0, [2, 3, 4, 5]) == [5, 5, 6, 6]
    assert turns(game, HOLD).refusal(send("detroit", 6)) == "not_enough_gangsters"


def test_experts_due_in_the_same_round_return_together():
    game = round_of(boss(rewards="boston:prison", later={2: "boston:hospital"}), send("boston", 1))
    game = round_of(game, HOLD, send("boston", 1))
    assert seat_of(game, 0).away == (4, 4)
    assert experts_by_round(game, 0, [3, 4]) == [4, 6]


def test_away_is_listed_low_to_high_and_the_earliest_returns_first():
    game = boss(4, rewards="boston:prison memphis:hospital")
    game = round_of(game, send("boston", 1), HOLD, HOLD, HOLD, send("memphis", 1))
    assert [seat_of(at_round(game, number), 0).away for number in (2, 3, 4)] == [(3, 4), (4,), ()]


def test_banishment_shuts_its_winner_alone_out_of_cincinnati_for_good():
    game = round_of(boss(3, rewards="cincinnati:banishment"), send("cincinnati", 1))
    assert [seat_of(game, seat).banished for seat in range(3)] == [True, False, False]
    assert send("cincinnati", 1) in game.legal(1)
    assert at_round(game, 4).refusal(send("cincinnati", 1), 0) == "banished"
    assert seat_of(game, 0).experts == 6


def test_experts_return_and_sent_occasionals_leave_the_game_win_or_lose():
    game = round_of(boss(), send("boston", 1, 1), send("boston", 2, 3))
    assert [(seat_of(game, seat).experts, seat_of(game, seat).occasionals) for seat in (0, 1)] == [(6, 2), (6, 0)]


@pytest.mark.parametrize(
    ("cards", "amount"),
    [
        ("new_york:1 detroit:2 new_york:2 detroit:3 new_york:3", 1),
        ("new_york:3 detroit:2 new_york:1 detroit:3 new_york:2", 1),
        ("new_york:3 detroit:2 new_york:2 detroit:3 new_york:1", 0),
    ],
)
def test_chicago_pays_half_rounded_down_of_the_last_card_to_its_left(cards, amount):
    assert chicago(round_of(playing(boss(), cards))).reward == amount


def test_a_reward_is_not_a_last_card_for_chicago():
    game = playing(boss(rewards="new_york:3"), "new_york:2 detroit:2 new_york:1 detroit:3 new_york:0")
    assert chicago(round_of(game)).reward == 0


def test_chicago_at_the_right_end_sums_every_city_before_halving_and_counts_other_faces_as_nothing():
    game = playing(at_round(boss(), 3), "new_york:1 detroit:gun new_york:2 detroit:2 boston:4 detroit:4")
    game = playing(game, "boston:hospital boston:prison new_york:3 detroit:3")
    assert chicago(game).reward == (3 + 0 + 3) // 2


def test_the_rounds_very_last_card_counts_for_chicago():
    game = playing(at_round(boss(), 3), "new_york:1 boston:prison new_york:3 detroit:2 new_york:2 detroit:3")
    game = playing(game, "boston:hospital detroit:gun boston:4 detroit:4")
    assert chicago(game).reward == (2 + 4 + 4) // 2


def test_chicago_pays_its_winner():
    game = round_of(boss(), send("new_york", 1), HOLD, send("chicago", 1))
    assert (chicago(game), seat_of(game, 0).money) == (Outcome("chicago", 1, 0), 1)


@pytest.mark.parametrize(
    ("police", "rounds"),
    [
        ("gold gold both silver silver", 3),
        ("both silver silver gold gold", 3),
        ("gold both silver gold silver", 4),
        ("gold silver silver both gold", 4),
        ("gold gold silver silver both", 5),
    ],
)
def test_the_game_ends_after_the_round_that_shows_three_police_cards_of_a_colour(police, rounds):
    seen = at_the_end(boss(police=police)).seen_by(None)
    assert (len(seen.history), seen.police) == (rounds, tuple(police.split()[:rounds]))


def test_the_last_round_is_cleaned_up_but_stays_on_the_table():
    game = at_round(boss(3, police=THREE_ROUNDS, later={3: "boston:hospital"}), 3)
    game = round_of(game, send("boston", 2, 1))
    seen = game.seen_by(2)
    assert (seen.phase, seen.round, seen.lap, seen.start_seat, seen.hand) == ("over", 3, 5, 2, ())
    assert (row(game).index("chicago"), sum(len(city.played) for city in seen.cities)) == (3, 15)
    assert {crew for city in seen.cities for crew in city.gangsters} == {Crew(0, 0)}
    assert (seen.seats[2].experts, seen.seats[2].occasionals, seen.seats[2].away) == (5, 2, (5,))


def test_most_money_wins_whatever_the_last_round_brought():
    game = at_round(round_of(boss(police=THREE_ROUNDS), send("boston", 1, 3)), 3)
    result = round_of(game, HOLD, send("detroit", 1)).result
    assert (result.reason, result.ranks, result.scores) == ("played_out", (1, 2), (3, 1))


def test_equal_money_is_settled_by_the_last_rounds_gain_before_gangsters():
    game = at_round(round_of(boss(police=THREE_ROUNDS), send("boston", 1)), 3)
    result = round_of(game, HOLD, send("boston", 1, 3)).result
    assert (result.ranks, result.scores) == ((2, 1), (3, 3))


def test_chicago_counts_towards_the_last_rounds_gain():
    game = with_gang(at_round(boss(police=THREE_ROUNDS), 3), 1, money=1)
    result = round_of(game, send("new_york", 1, 1), HOLD, send("chicago", 1)).result
    assert (result.ranks, result.scores) == ((1, 2), (1, 1))


@pytest.mark.parametrize(
    ("reward", "sending", "ranks"),
    [
        ("detroit:gun", send("detroit", 1), (2, 1)),
        ("new_york:0", send("new_york", 1, 1), (2, 1)),
        ("boston:prison", send("boston", 1), (1, 1)),
        ("boston:hospital", send("boston", 1), (1, 1)),
    ],
)
def test_then_gangsters_still_owned_decide_and_confined_experts_count(reward, sending, ranks):
    assert round_of(at_round(boss(police=THREE_ROUNDS, later={3: reward}), 3), sending).result.ranks == ranks


def test_seats_that_are_still_equal_share_a_rank():
    game = turns(boss(4), send("boston", 1), HOLD, HOLD, send("new_york", 1, 1))
    assert at_the_end(game).result.ranks == (1, 2, 2, 4)
