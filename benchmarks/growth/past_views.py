"""Measures a view of a past position at a table that is not cached, as a multiple of a full replay of it."""

import time
from collections.abc import Iterator, Sequence
from statistics import median
from typing import cast

from benchmarks.measuring.client import connected
from benchmarks.measuring.drafts import hearts, move_at_random
from benchmarks.measuring.installation import Installation, new_installation
from benchmarks.measuring.report import Figure, progress
from domain.canonical import DAY, SECOND
from domain.store.events import TableEvent
from domain.table import play
from domain.table.aggregate import Table
from domain.table.clocks import Outage, Uptime
from domain.table.draft import Draft

AT_MOST = 2
# Hearts from the highest starting score lasts at least this long.
_MOVES_AT_MOST = 3000


def measure(usual: int, games: int) -> Iterator[Figure]:
    for entries in (usual, 10 * usual):
        yield from _of_length(entries, games)


def _of_length(entries: int, games: int) -> Iterator[Figure]:
    positions = (entries // 10, entries // 2, entries - 1)
    replays, ratios = [], {position: list[float]() for position in positions}
    with new_installation() as installation:
        players = installation.sign_up(4)
        tables = installation.store(
            _game(installation, players, entries) for _ in progress(positions * games, "Storing games")
        )
        with installation.serving() as server, connected(installation, server) as client:
            client.move()
            for table, position in progress(list(zip(tables, positions * games, strict=True)), "Measuring"):
                replays.append(_full_replay(installation, table))
                ratios[position].append(client.get(f"/v1/tables/{table.id}?at={position}", players[0]) / replays[-1])
    yield Figure("entries in the game", min(table.n for table in tables))
    yield Figure("a plain replay", median(replays), " ms")
    yield Figure("entries replayed a second", 1000 * entries / median(replays))
    for position, measured in ratios.items():
        yield Figure(f"the view at entry {position:,}", median(measured), " replays", at_most=AT_MOST)


def _game(installation: Installation, players: Sequence[str], entries: int) -> Draft:
    """Builds a game of the given length. Where Hearts has too few moves, extensions make up the entries."""
    draft = installation.seated(hearts(start_score=500), players, installation.service.now() - DAY)
    while draft.table.n < entries:
        draft.now += SECOND
        if draft.table.n % (entries // _MOVES_AT_MOST + 1):
            play.give_back_outages(draft, Uptime(draft.now, (Outage(draft.now - SECOND, draft.now),)))
        else:
            move_at_random(draft, installation.rng)
    return draft


def _full_replay(installation: Installation, stored: Table) -> float:
    """Returns the milliseconds that it takes to read, decode and apply every entry."""
    began, table = time.perf_counter(), None
    for event in installation.service.tables.events.get(stored.id):
        table = cast("TableEvent", event).mutate(table)
    return 1000 * (time.perf_counter() - began)
