from benchmarks.growth import deadlines, idle_waiters, late_moves, level_memory, past_views, stored_tables
from tests.benchmarks.figures import values


def test_ten_times_as_many_tables_are_stored_and_five_costs_are_compared():
    figures = list(stored_tables.measure(50, samples=2))
    assert values(figures, "tables stored") == [50, 500]
    assert sum(figure.at_most is not None for figure in figures) == 5


def test_the_late_move_is_move_600():
    opening_entries = 6
    assert values(late_moves.measure(games=1), "entries in the longest game") == [opening_entries + 600]


def test_past_views_are_of_games_of_both_lengths():
    assert values(past_views.measure(10, games=1), "entries in the game") == [10, 100]


def test_every_waiter_is_still_held_when_memory_is_read():
    figures = list(idle_waiters.measure(10, seconds=0.1))
    assert values(figures, "streams held") == values(figures, "long-polls held") == [10]


def test_memory_is_read_over_ten_times_the_usual_moves():
    tables, opening_entries = 10 * 2, 6
    assert values(level_memory.measure(2), "entries stored") == [tables * opening_entries + 20]


def test_every_deadline_is_cleared_once():
    assert values(deadlines.measure(1, ordinary_moves=1), "deadlines cleared") == [1, 10]
