from statistics import fmean

import pytest
from click.testing import CliRunner

from benchmarks.lengths.__main__ import main, tables_of
from benchmarks.lengths.planners import PLANNERS, no_steps
from benchmarks.lengths.simulation import days_of, played
from domain.games import GAMES
from domain.lengths.estimate import length_of
from domain.lengths.playouts import playouts
from domain.table.entries import Moved


def shortest_full_table(game):
    return [terms for _, terms in tables_of(GAMES[game])][-1]


def tables(terms, planner, games):
    return [played(terms, 2, terms.game.parts.basic_bot, planner, seed) for seed in range(games)]


@pytest.mark.parametrize("game", ["hearts", "boss"])
def test_planned_steps_are_played_and_save_days_beyond_forced_moves(game):
    terms = shortest_full_table(game)
    planned = tables(terms, PLANNERS[game], 6)
    moves = [entry for draft in planned for entry in draft.entries if isinstance(entry, Moved)]
    assert sum(move.step is not None for move in moves) > len(moves) / 5
    assert fmean(map(days_of, planned)) < 0.8 * fmean(map(days_of, tables(terms, no_steps, 6)))


@pytest.mark.parametrize("game", ["hearts", "nile", "boss"])
def test_the_estimate_of_the_api_agrees_with_tables_played_by_the_real_rules(game):
    terms = shortest_full_table(game)
    seats = len(terms.seats)
    estimate = length_of(list(playouts(terms.game, seats, terms.options, lambda: False)), seats, seats).days[1]
    assert estimate.mean == pytest.approx(fmean(map(days_of, tables(terms, None, 30))), rel=0.2)


def test_the_command_prints_a_row_for_each_seat_count_and_set_of_options():
    printed = CliRunner().invoke(main, ["hearts", "boss", "--games", "1", "--looks", "2"]).output
    rows = [[cell.strip() for cell in line.split("|")[1:4]] for line in printed.splitlines() if "(" in line]
    assert rows == [
        ["Hearts", "default", "4"],
        ["Hearts", "over days", "4"],
        *(["The Boss", "default", n] for n in "234"),
    ]
