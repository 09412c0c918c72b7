import pytest

from domain.refusals import Malformed
from kifu.testing import Position
from kifu.testing.luck import chance_of
from kifu.viewer import ALL
from kifu_boss import GAME as BOSS
from tests.games.boss.positions import at_round, boss, row, seat_of

PRINTED = {
    "new_york": "0 1 2 3",
    "boston": "3 4 hospital prison",
    "detroit": "1 2 3 4 gun",
    "kansas_city": "2 3 gun",
    "cincinnati": "1 2 3 banishment",
    "memphis": "1 2 3 hospital",
    "philadelphia": "4 gun prison",
}


@pytest.mark.parametrize(("seats", "cities"), [(2, 3), (3, 5), (4, 7)])
@pytest.mark.parametrize("number", [1, 2, 3])
@pytest.mark.parametrize("seed", range(3))
def test_a_deal_is_the_one_worked_out_by_hand_from_the_seed(seats, cities, number, seed):
    chance = chance_of(seed)
    cards = {city: [f"{city}:{face}" for face in PRINTED[city].split()] for city in list(PRINTED)[:cities]}
    rewards = tuple(chance.shuffle(f"round:{number}:{city}", cards[city])[0] for city in cards)
    others = [card for city in cards for card in cards[city] if card not in rewards]
    deck = chance.shuffle(f"round:{number}:deal", others)

    seen = at_round(Position.dealt(BOSS, seats, seed), number).seen_by(ALL)

    assert len(deck) == 5 * seats
    assert seen.secrets.rewards == rewards
    assert seen.secrets.hands == tuple(tuple(sorted(deck[5 * s : 5 * s + 5], key=others.index)) for s in range(seats))
    assert seen.police + seen.secrets.police_pile == chance.shuffle("police", ["gold"] * 2 + ["silver"] * 2 + ["both"])
    assert seen.start_seat == (chance.below("first", seats) + number - 1) % seats


def test_two_to_four_seats_play_and_there_are_no_options():
    assert list(BOSS.seat_counts) == [2, 3, 4]
    with pytest.raises(Malformed):
        BOSS.read_options({"rounds": 3}, 2)


def test_a_seat_starts_with_six_experts_three_occasionals_and_no_money():
    seat = seat_of(boss(), 1)
    assert (seat.experts, seat.occasionals, seat.money) == (6, 3, 0)


def test_the_cities_lie_in_standard_order():
    assert row(boss(4)) == ["new_york", "chicago", *list(PRINTED)[1:]]


def test_chicago_moves_one_city_to_the_right_each_round():
    assert [row(at_round(boss(4), number)).index("chicago") for number in range(1, 6)] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("number", [3, 4, 5])
def test_chicago_stops_at_the_right_end(number):
    assert row(at_round(boss(2), number)) == ["new_york", "boston", "detroit", "chicago"]


def test_each_round_starts_one_seat_further_on():
    assert [at_round(boss(3, first=1), number).waiting for number in (1, 2, 3, 4)] == [(1,), (2,), (0,), (1,)]
