from collections import Counter

import pytest

from kifu import Options, Result
from service.arena.contest import Contest, Played, Seating
from service.arena.intervals import of_mean, of_share
from service.arena.players import BuiltIn
from service.arena.standings import Speed, Tally


def contest(players, seats, deals=1):
    return Contest("nile", Options(), (BuiltIn("basic"),) * players, seats, deals, seed=0)


def test_the_intervals_match_the_textbook():
    assert of_mean([1, 3] * 50).interval == pytest.approx((1.8006, 2.1994), abs=0.0001)
    assert of_mean([1, 2, 3, 4, 5, 6]).interval == pytest.approx((1.537, 5.463), abs=0.002)
    assert of_mean([1, 2], least=1).interval == pytest.approx((1, 7.853), abs=0.001)
    assert of_mean([1]).interval is None
    assert of_share([1] * 90 + [0] * 10).interval == pytest.approx((0.826, 0.945), abs=0.002)
    assert of_share([1] * 100).interval == pytest.approx((0.963, 1), abs=0.001)
    assert of_share([0.5] * 9 + [1]).interval == pytest.approx((0.274, 0.799), abs=0.002)


def test_each_player_has_each_seat_of_a_deal_and_its_neighbours_change_between_deals():
    four = contest(players=4, seats=4, deals=30)
    for seat in zip(*(four.seated(Seating(7, rotation)) for rotation in range(4)), strict=True):
        assert sorted(seat) == [0, 1, 2, 3]
    assert len({tuple(four.seated(seating)) for seating in four.seatings()}) == 24


def test_the_last_player_takes_the_seats_left_over():
    assert sorted(contest(players=3, seats=5).seated(Seating(1, 2))) == [0, 1, 2, 2, 2]


def test_a_tie_shares_the_win_and_a_player_of_several_seats_gets_their_mean():
    tally, timings = Tally(contest(players=2, seats=3)), [Counter({1.0: 99, 101.0: 1}), Counter(), Counter()]
    tally.add(Played(Seating(1, 0), [0, 1, 1], Result("over", (1, 1, 3), (9, 9, 1)), timings))
    first, others = tally.standings()
    assert (first.seats, first.wins.mean, first.rank.mean, first.score.mean) == (1, 0.5, 1, 9)
    assert (others.seats, others.wins.mean, others.rank.mean, others.score.mean) == (2, 0.25, 2, 5)
    assert (first.ms, others.ms) == (Speed(mean=2, p99=1, worst=101), None)
