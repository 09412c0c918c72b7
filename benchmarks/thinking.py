"""Measures whether strong bots slow a person's move, alternating between servers with and without them."""

import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle, islice
from statistics import median

import click

from benchmarks.measuring.client import Client, connected
from benchmarks.measuring.installation import Installation, new_installation
from benchmarks.measuring.processes import cpu_seconds
from benchmarks.measuring.report import POSITIVE, Figure, hardware, percentile, progress, show_figures
from domain.games import GAMES
from domain.table.entries import Moved

AT_MOST = 2
_PERSONS_PAUSE = 0.01
_SETTLING_SECONDS = 0.5
_THINKERS_START_WITHIN = 120


def _with_strong_bots() -> list[str]:
    return [game.id for game in GAMES.values() if game.parts.strong_bot]


class BotTables:
    """Tables of strong bots alone, of each game in turn. A finished table is replaced."""

    def __init__(self, installation: Installation, client: Client, count: int) -> None:
        self._tables = installation.service.tables
        self._client = client
        self._opened: list[str] = []
        self._playing = [self._open(game) for game in islice(cycle(_with_strong_bots()), count)]

    def replace_finished(self) -> None:
        tables = map(self._tables.get, self._playing)
        self._playing = [self._open(table.game.id) if table.over else table.id for table in tables]

    def moves(self) -> list[int]:
        """Returns the number of moves at each table that was ever opened."""
        return [
            sum(isinstance(entry, Moved) for entry in self._tables.table_repository.entries(id_))
            for id_ in self._opened
        ]

    def _open(self, game: str) -> str:
        self._opened.append(self._client.open(game, ["bot:strong"] * GAMES[game].seat_counts[0]))
        return self._opened[-1]


def measure(tables: int, runs: int, seconds: float) -> Iterator[Figure]:
    without, with_bots, cores = [], [], []
    with ExitStack() as stack:
        installations = [stack.enter_context(new_installation()) for _ in ("without bots", "with them")]
        servers = [stack.enter_context(installation.serving()) for installation in installations]
        quiet, busy = (stack.enter_context(connected(*both)) for both in zip(installations, servers, strict=True))
        bots, busy_server = BotTables(installations[1], busy, tables), servers[1]
        _warm_up(bots, quiet, busy)
        bot_moves = -sum(bots.moves())
        for _ in progress(range(runs), "Playing"):
            # A table of bots cannot be paused, and their search would slow the other server too.
            busy_server.signal(signal.SIGSTOP)
            without += _play(quiet, seconds)
            busy_server.signal(signal.SIGCONT)
            # The freeze was an outage, so the old table gets an entry that the client's copy lacks.
            busy.leave_table()
            _play(busy, _SETTLING_SECONDS)
            cpu_before, began = cpu_seconds(busy_server.process.pid), time.monotonic()
            with_bots += _play(busy, seconds, bots)
            cores.append((cpu_seconds(busy_server.process.pid) - cpu_before) / (time.monotonic() - began))
        yield Figure("tables of bots that moved", sum(map(bool, bots.moves())))
        yield Figure("bots' moves", bot_moves + sum(bots.moves()))
    yield Figure("cores that the server and its bots kept busy", median(cores))
    for label, latencies in (("without bots", without), ("with bots", with_bots)):
        yield Figure(f"a person's moves {label}", len(latencies))
        yield Figure(f"median {label}", median(latencies), " ms")
        yield Figure(f"99th percentile {label}", percentile(latencies, 99), " ms")
    ratio = percentile(with_bots, 99) / percentile(without, 99)
    yield Figure("ratio at the 99th percentile", ratio, "×", at_most=AT_MOST)


def _warm_up(bots: BotTables, *clients: Client) -> None:
    """Plays until the bots' worker processes have started."""
    give_up = time.monotonic() + _THINKERS_START_WITHIN
    while not all(moves := bots.moves()) or sum(moves) < 3 * len(moves):
        if time.monotonic() > give_up:
            raise click.ClickException("The bots are not moving.")
        for client in clients:
            _play(client, 0.1)


def _play(client: Client, seconds: float, bots: BotTables | None = None) -> list[float]:
    latencies, until = list[float](), time.monotonic() + seconds
    while not latencies or time.monotonic() < until:
        if bots and len(latencies) % 20 == 0:
            bots.replace_finished()
        time.sleep(_PERSONS_PAUSE)
        latencies.append(client.move())
    return latencies


@click.command(context_settings={"show_default": True})
@click.option("--tables", default=8, type=POSITIVE, help="How many tables of strong bots.")
@click.option("--runs", default=8, type=POSITIVE, help="With bots and without, in turn.")
# A server that is stopped for much longer would record an outage.
@click.option("--seconds", default=5.0, type=click.FloatRange(0.1, 10), help="The length of a run.")
def main(tables: int, runs: int, seconds: float) -> None:
    """Time a person's moves with and without tables of strong bots."""
    click.echo(
        f"Bots play {', '.join(GAMES[game].title for game in islice(_with_strong_bots(), tables))}. {hardware()}"
    )
    show_figures("thinking", measure(tables, runs, seconds))


if __name__ == "__main__":
    main()
