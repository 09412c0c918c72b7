"""Measures how many moves a second one PostgreSQL log can store, each in a commit of its own."""

import time
import uuid
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
import sqlalchemy as sa
from eventsourcing.persistence import JSONTranscoder, StoredEvent

from benchmarks.measuring.drafts import hearts, played_on, seated
from benchmarks.measuring.report import POSITIVE, hardware, show
from benchmarks.rig.servers import Postgres
from domain.store.events import EventMapper, TableEvent
from domain.table.entries import Moved
from service.bootstrap import assemble
from service.settings import Settings
from service.storage.clock import SystemClock
from service.storage.postgres import PostgresDatabase

WRITERS = (1, 2, 4, 8)
MOVES_A_PLAYER_A_DAY = 200
PEAK_OVER_MEAN = 5


class TimedRun(NamedTuple):
    stored: int
    seconds: float


def a_game_of_moves() -> list[StoredEvent]:
    rng, mapper = Random(0), EventMapper(JSONTranscoder())
    draft = played_on(seated(hearts(), "abcd", "0" * 64, SystemClock().now(), rng), 10_000, rng)
    moves = [entry for entry in draft.entries if isinstance(entry, Moved)]
    return [mapper.to_stored_event(TableEvent("", n, draft.table.game, move)) for n, move in enumerate(moves, 1)]


def write(url: str, moves: list[StoredEvent], seconds: float) -> TimedRun:
    """Stores the same game's moves repeatedly, under new table ids, for that many seconds."""
    with closing(PostgresDatabase(url)) as database:
        stored, began = 0, time.perf_counter()
        while (took := time.perf_counter() - began) < seconds:
            if stored % len(moves) == 0:
                table = str(uuid.uuid4())
            database.recorder.insert_events([replace(moves[stored % len(moves)], originator_id=table)])
            stored += 1
    return TimedRun(stored, took)


def follow(url: str, seconds: float) -> tuple[int, int]:
    """Reads the log as it grows. Returns how many events it saw, and the id of the last."""
    with closing(PostgresDatabase(url)) as database:
        seen, position, until = 0, 0, time.perf_counter() + seconds
        while time.perf_counter() < until:
            for notification in database.recorder.select_notifications(position + 1, 1000):
                seen, position = seen + 1, notification.id
            time.sleep(0.01)
    return seen, position


def measure(postgres: Postgres, writers: int, seconds: float) -> list[str]:
    url, moves = postgres.new_database(), a_game_of_moves()
    with closing(assemble(Settings(Path(), database_url=url))) as service:
        with ProcessPoolExecutor(writers + 1, get_context("spawn")) as processes:
            # Starts every process and connects it, so that the timed runs begin together.
            list(processes.map(follow, [url] * (writers + 1), [3] * (writers + 1)))
            following = processes.submit(follow, url, seconds)
            runs = list(processes.map(write, [url] * writers, [moves] * writers, [seconds] * writers))
        seen, position = following.result()
        with service.database.reading() as db:
            passed = db.scalar(sa.text(f"SELECT count(*) FROM stored_events WHERE notification_id <= {position}"))
            size = db.scalar(sa.text("SELECT pg_total_relation_size('stored_events')"))
    stored = sum(run.stored for run in runs)
    rate = stored / max(run.seconds for run in runs)
    players = rate * 86_400 / PEAK_OVER_MEAN / MOVES_A_PLAYER_A_DAY
    return [str(writers), f"{rate:,.0f}", f"{round(players, -3):,.0f}", f"{size / stored:,.0f}", str(passed - seen)]


@click.command(help=__doc__)
@click.option("--seconds", default=10, type=POSITIVE, show_default=True, help="For each number of writers.")
def main(seconds: int) -> None:
    with Postgres() as postgres:
        rows = [measure(postgres, writers, seconds) for writers in WRITERS]
    show(["writing processes", "moves a second", "daily players", "bytes a move", "missed by a follower"], rows)
    click.echo(hardware())


if __name__ == "__main__":
    main()
