import pytest

from domain.rulings import SignedRuling
from domain.table.clocks import DEFAULT_CLOCK
from domain.tournament.aggregate import Entrant, Round, Tournament, TournamentTerms
from domain.tournament.standings import DAMAGED, Outcome, outcome_of, standings
from kifu import Result

STAYED = [None] * 4


def ruled(verdict, ranks=None):
    return SignedRuling(1, "", verdict, ranks and Result("replaced", ranks, None), "", "")


def table_of_two(*games, byes=""):
    """Each game is a round, written as its two players and their ranks. `byes` has each round's bye, or a space."""
    rounds = tuple(Round((tuple(pair),), tuple(byes[n : n + 1].strip())) for n, (pair, _) in enumerate(games))
    entrants = tuple(map(Entrant, sorted({*"".join(pair for pair, _ in games), *byes.strip()})))
    terms = TournamentTerms("boss", 1, "league", 2, None, {}, DEFAULT_CLOCK, False, "public")
    state = Tournament("00000000-0000-4000-8000-000000000000", "host", terms, 0, entrants=entrants, rounds=rounds)
    outcomes = {pairing.table: Outcome(ranks) for pairing, (_, ranks) in zip(state.pairings(), games, strict=True)}
    return [(row.player, row.rank, row.points, row.tie_break, row.wins) for row in standings(state, outcomes)]


@pytest.mark.parametrize(
    ("ranks", "departures", "ruling", "points"),
    [
        ((2, 1, 4, 3), STAYED, None, [4, 6, 0, 2]),
        ((1, 2, 2, 4), STAYED, None, [6, 3, 3, 0]),
        ((1, 2, 3, 3), [None, "resigned", "walkover", "walkover"], None, [6, 4, 0, 0]),
        ((1, 1, 1, 1), ["forfeited"] * 4, None, [0, 0, 0, 0]),
        ((2, 1, 4, 3), STAYED, ruled("stands"), [4, 6, 0, 2]),
        ((2, 1, 4, 3), STAYED, ruled("void"), [0, 0, 0, 0]),
        ((1, 2, 3, 4), [None, None, None, "walkover"], ruled("replaced", (1, 1, 1, 1)), [3, 3, 3, 3]),
    ],
)
def test_points_come_from_ranks(ranks, departures, ruling, points):
    outcome = outcome_of(Result("played_out", ranks, None), departures, ruling)
    assert [outcome.points(seat, 4) for seat in range(4)] == points


def test_a_damaged_table_scores_as_a_draw():
    assert DAMAGED.points(0, 4) == 3


def test_beating_a_stronger_player_breaks_a_tie():
    rows = table_of_two(("ab", (1, 2)), ("ad", (1, 2)), ("ca", (1, 2)), ("bd", (1, 2)))
    assert rows == [("a", 1, 4, 4, 2), ("c", 2, 2, 8, 1), ("b", 3, 2, 0, 1), ("d", 4, 0, 0, 0)]


def test_wins_break_a_tie_next():
    rows = table_of_two(("ab", (1, 2)), ("bc", (1, 2)), ("ca", (1, 2)), ("de", (1, 1)), ("de", (1, 1)))
    assert [(player, rank) for player, rank, *_ in rows] == [("a", 1), ("b", 1), ("c", 1), ("d", 4), ("e", 4)]
    assert {row[2:4] for row in rows} == {(2, 4)}


def test_a_bye_counts_as_a_draw_against_an_equal():
    assert table_of_two(("ab", (1, 1)), byes="c") == [("a", 1, 1, 1, 0), ("b", 1, 1, 1, 0), ("c", 1, 1, 1, 0)]
