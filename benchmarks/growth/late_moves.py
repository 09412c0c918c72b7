"""Compares the cost of a late move of a game with that of an early one."""

from collections.abc import Iterator
from statistics import median

from benchmarks.measuring.client import Client, connected
from benchmarks.measuring.drafts import hearts, played_on
from benchmarks.measuring.installation import new_installation
from benchmarks.measuring.report import Figure, progress
from domain.table.aggregate import Table

EARLY, LATE = 20, 600
AT_MOST = 1.5


def measure(games: int) -> Iterator[Figure]:
    with new_installation() as installation:
        players, terms = installation.sign_up(4), hearts(start_score=500)
        numbers = progress([EARLY, LATE] * games, "Storing games")
        tables = installation.store(
            played_on(installation.seated(terms, players), number - 2, installation.rng) for number in numbers
        )
        with installation.serving() as server, connected(installation, server) as client:
            took = [_second_move(client, table) for table in progress(tables, "Measuring")]
        yield Figure(
            "entries in the longest game", max(installation.service.tables.get(table.id).n for table in tables)
        )
    early, late = median(took[0::2]), median(took[1::2])
    yield Figure(f"move {EARLY}", early, " ms")
    yield Figure(f"move {LATE}", late, " ms")
    yield Figure("ratio", late / early, "×", at_most=AT_MOST)


def _second_move(client: Client, table: Table) -> float:
    """Makes two moves and times the second. The first loads the table into the server's cache, as play would."""
    _, table = client.move_at(table)
    return client.move_at(table)[0]
