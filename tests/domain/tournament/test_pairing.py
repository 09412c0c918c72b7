from collections import Counter
from itertools import combinations
from random import Random

import pytest

from domain.table.clocks import DEFAULT_CLOCK
from domain.tournament.aggregate import Round, TournamentTerms
from domain.tournament.pairing import league, swiss_round
from domain.tournament.sizes import MOST_TABLES, capacity, rounds_for


def players(count):
    return [f"p{number:03}" for number in range(count)]


def terms(format, seats, rounds=None):
    return TournamentTerms("boss", 1, format, seats, rounds, {}, DEFAULT_CLOCK, False, "public")


def meetings(rounds, everyone):
    met = Counter(pair for paired in rounds for table in paired.tables for pair in combinations(sorted(table), 2))
    return [met[pair] for pair in combinations(everyone, 2)]


def spread(counts):
    return max(counts) - min(counts)


def assert_well_formed(rounds, everyone, seats):
    byes = Counter()
    for paired in rounds:
        assert sorted([*paired.byes, *(player for table in paired.tables for player in table)]) == everyone
        assert {len(table) for table in paired.tables} == {seats}
        assert len(paired.byes) == len(everyone) % seats
        byes.update(paired.byes)
        assert spread([byes[player] for player in everyone]) <= 1


@pytest.mark.parametrize(
    ("size", "seats", "rounds"),
    [(2, 2, 5), (7, 2, 3), (12, 2, 22), (3, 3, 4), (8, 3, 5), (4, 4, 4), (7, 4, 9), (13, 5, 4)],
)
def test_a_league_shares_byes_and_seats_evenly(size, seats, rounds):
    everyone = players(size)
    schedule = league(everyone, seats, rounds)
    assert len(schedule) == rounds
    assert_well_formed(schedule, everyone, seats)
    sat = Counter((player, seat) for paired in schedule for table in paired.tables for seat, player in enumerate(table))
    assert max(spread([sat[player, seat] for seat in range(seats)]) for player in everyone) <= 1


@pytest.mark.parametrize(("size", "seats"), [*((size, 2) for size in range(2, 24)), (9, 3), (16, 4)])
def test_in_a_league_of_the_default_length_everyone_meets_everyone_once(size, seats):
    everyone = players(size)
    assert set(meetings(league(everyone, seats, rounds_for(terms("league", seats), size)), everyone)) == {1}


def test_twelve_players_at_tables_of_four_meet_nearly_equally_often():
    assert set(meetings(league(players(12), 4, 11), players(12))) <= {2, 3, 4}


@pytest.mark.parametrize(
    ("size", "seats", "rounds"), [(8, 2, 4), (9, 2, 4), (5, 2, 3), (14, 3, 3), (16, 4, 2), (27, 4, 3)]
)
def test_a_swiss_shares_byes_and_repeats_no_meeting(size, seats, rounds):
    everyone, rng, schedule = players(size), Random(size), []
    points = Counter(dict.fromkeys(everyone, 0))
    for _ in range(rounds):
        schedule.append(swiss_round(dict(points.most_common()), seats, schedule))
        for table in schedule[-1].tables:
            points.update({player: 2 * beaten for beaten, player in enumerate(rng.sample(table, seats))})
    assert_well_formed(schedule, everyone, seats)
    assert max(meetings(schedule, everyone)) == 1


@pytest.mark.parametrize(("seats", "tables"), [(2, ["ab", "cd", "ef"]), (3, ["abc", "def"])])
def test_a_swiss_seats_neighbours_in_the_standings_together_and_gives_the_last_the_bye(seats, tables):
    paired = swiss_round(dict(zip("abcdefg", [9, 8, 6, 5, 3, 2, 0], strict=True)), seats, [])
    assert ["".join(sorted(table)) for table in paired.tables] == tables
    assert paired.byes == ("g",)


def test_a_bye_goes_higher_up_if_that_avoids_a_repeat_and_the_seats_change():
    earlier = [Round((("a", "b"), ("c", "gone")), ())]
    assert swiss_round({"a": 4, "b": 2, "c": 0}, 2, earlier).byes == ("b",)
    assert swiss_round({"a": 2, "b": 0}, 2, earlier).tables == (("b", "a"),)


@pytest.mark.parametrize(
    ("chosen", "most"), [(terms("league", 2), 23), (terms("league", 4, 32), 35), (terms("swiss", 4), 128)]
)
def test_the_capacity_keeps_the_tables_within_their_limit(chosen, most):
    assert capacity(chosen) == most
    assert rounds_for(chosen, most) * (most // chosen.seats) <= MOST_TABLES
