"""Measures how fast a server enforces deadlines that fall in the same millisecond, while people go on playing."""

import time
from collections.abc import Iterator, Sequence
from statistics import median

from benchmarks.measuring.client import Client, connected, play_flat_out
from benchmarks.measuring.drafts import hearts, played_on
from benchmarks.measuring.installation import Installation, new_installation
from benchmarks.measuring.report import Figure, percentile, progress
from domain.canonical import DAY, SECOND, millis
from domain.table.aggregate import Table
from domain.table.clocks import Clock
from domain.table.entries import Moved

AT_LEAST = 0.5
_CLOCK = Clock("stand_in", per_move=DAY // SECOND)
_PEOPLES_PAUSE = 0.02
_GIVE_UP_AFTER = 300 * SECOND


def measure(usual: int, ordinary_moves: int) -> Iterator[Figure]:
    for count in (usual, 10 * usual):
        yield from _together(count, ordinary_moves)


def _together(count: int, ordinary_moves: int) -> Iterator[Figure]:
    with new_installation() as installation, installation.serving() as server:
        players = installation.sign_up(max(4, count // 10))
        seconds_before = play_flat_out(installation, server, ordinary_moves)
        due = _moment_after_storing(installation, players, count)
        tables = _falling_due(installation, players, count, due)
        to_spare = (due - installation.service.now()) / SECOND
        with connected(installation, server) as client:
            latencies = _play_until_cleared(installation, client, due)
        ordinary = 2 * ordinary_moves / (seconds_before + play_flat_out(installation, server, ordinary_moves))
        cleared = [(at - due) / SECOND for table in tables for at in _timeouts(installation, table)]
    rate = len(cleared) / max(cleared)
    yield Figure("deadlines cleared", len(cleared), at_least=count)
    yield Figure("all were stored ahead of time by", to_spare, " s", at_least=0)
    yield Figure("the first was cleared after", min(cleared), " s")
    yield Figure("the last was cleared after", max(cleared), " s")
    yield Figure("deadlines a second", rate)
    yield Figure("ordinary moves a second", ordinary)
    yield Figure("ratio", rate / ordinary, "×", at_least=AT_LEAST)
    yield Figure("people's moves meanwhile", len(latencies))
    yield Figure("their median", median(latencies), " ms")
    yield Figure("their 99th percentile", percentile(latencies, 99), " ms")


def _moment_after_storing(installation: Installation, players: Sequence[str], count: int) -> int:
    """Estimates a time by which all the tables will be stored.

    A deadline follows from a table's hashed entries, so it must be chosen before the first table is stored.
    """
    began, trial = installation.service.now(), min(count, 500)
    _falling_due(installation, players, trial, began + _CLOCK.full)
    now = installation.service.now()
    return now + 2 * (now - began) * count // trial + SECOND


def _falling_due(installation: Installation, players: Sequence[str], count: int, due: int) -> list[Table]:
    """Stores tables that each have one deadline, at `due`. Once four seats have passed, a table waits for one."""
    terms, opened = hearts(clock=_CLOCK), due - _CLOCK.full
    parties = (installation.rng.sample(players, 4) for _ in progress(range(count), f"Storing {count:,} tables"))
    return installation.store(
        played_on(installation.seated(terms, party, opened), 4, installation.rng) for party in parties
    )


def _play_until_cleared(installation: Installation, client: Client, due: int) -> list[float]:
    """Makes moves until every deadline is enforced, and returns the latencies from the deadline on."""
    service, latencies = installation.service, list[float]()
    while service.now() < due:
        client.move()
        time.sleep(_PEOPLES_PAUSE)
    while not latencies or (
        service.read_models.due.by("timeout", due, limit=1) and service.now() < due + _GIVE_UP_AFTER
    ):
        latencies.append(client.move())
        time.sleep(_PEOPLES_PAUSE)
    return latencies


def _timeouts(installation: Installation, table: Table) -> list[int]:
    later = installation.service.tables.table_repository.entries(table.id, after=table.n)
    return [millis(entry.at) for entry in later if isinstance(entry, Moved) and entry.by == "timeout"]
