"""The servers that are compared, and one timed run of any of them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import msgspec
from msgspec import Struct

from benchmarks.measuring.processes import cpu_seconds
from benchmarks.peer import node
from benchmarks.peer.slow_disk import DELAY_MS, SlowDisk
from benchmarks.rig.kifu import FROM_SOURCE, Kifu
from benchmarks.rig.ports import free_port
from benchmarks.rig.servers import Postgres


class Setup(Struct, frozen=True):
    label: str
    server: Literal["kifu", "boardgame"]
    store: Literal["memory", "files", "postgres"]
    signed: bool = False
    slow_disk: bool = False


SETUPS = {
    "kifu": Setup("Kifu, default install", "kifu", "files"),
    "kifu-signed": Setup("Kifu with signed moves", "kifu", "files", signed=True),
    "kifu-slow-disk": Setup(f"Kifu with {DELAY_MS} ms added to a sync", "kifu", "files", slow_disk=True),
    "kifu-postgres": Setup("Kifu on PostgreSQL", "kifu", "postgres"),
    "peer-memory": Setup("boardgame.io in memory", "boardgame", "memory"),
    "peer-files": Setup("boardgame.io on flat files", "boardgame", "files"),
    "peer-postgres": Setup("boardgame.io on PostgreSQL", "boardgame", "postgres"),
}


class Length(Struct, frozen=True):
    label: str
    moves: int
    """About how many a game lasts."""


LENGTHS = {"short": Length("A new table for every hand", 52), "long": Length("Games of about 600 moves", 600)}


class Run(Struct, frozen=True):
    seconds: float
    latencies: list[float]
    """Milliseconds, one for each move."""
    games: int
    """How many were played to their end."""
    cpu: dict[str, float] = {}
    """The seconds used by the `server`, the `generator`, and the `database` if that is a server of its own."""
    delayed_syncs: int = 0

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds


@dataclass(frozen=True)
class Running:
    """A setup's servers, and a load generator that is connected to them."""

    generator: node.Program
    tables: int
    pids: dict[str, int]
    disk: SlowDisk | None

    def spread(self, moves: int) -> None:
        self.generator.ask(spread=moves)

    def run(self, seconds: float) -> Run:
        before = {part: cpu_seconds(pid) for part, pid in self.pids.items()}
        syncs_before = self.disk.syncs() if self.disk else 0
        run = msgspec.json.decode(self.generator.ask(seconds=seconds), type=Run)
        used = {part: cpu_seconds(pid) - before[part] for part, pid in self.pids.items()}
        syncs = self.disk.syncs() - syncs_before if self.disk else 0
        if not run.latencies:
            raise RuntimeError(f"no move was made in {seconds:g} seconds")
        # Each table has one move under way, so one sync can cover no more moves than there are tables.
        if self.disk and syncs * self.tables < len(run.latencies):
            raise RuntimeError(f"only {syncs} syncs were delayed in {len(run.latencies)} moves: the disk is not slowed")
        return msgspec.structs.replace(run, cpu=used, delayed_syncs=syncs)


@contextmanager
def started(setup: Setup, length: str, tables: int) -> Iterator[Running]:
    with ExitStack() as stack:
        folder, database_url, pids = Path(stack.enter_context(TemporaryDirectory(prefix="kifu-"))), None, {}
        disk, peer = SlowDisk(folder) if setup.slow_disk else None, None
        if setup.store == "postgres":
            postgres = stack.enter_context(Postgres())
            database_url, pids["database"] = postgres.new_database(), postgres.process.pid
        if setup.server == "kifu":
            command = (*disk.prefix, *FROM_SOURCE) if disk else FROM_SOURCE
            kifu = stack.enter_context(Kifu("serve", command=command, data=folder / "data", database_url=database_url))
            port, pids["server"] = kifu.port, kifu.process.pid
        else:
            port = free_port()
            peer = stack.enter_context(node.running("server.js", port, setup.store, database_url or folder))
            pids["server"] = peer.process.pid
        load = setup.server, f"http://127.0.0.1:{port}", tables, length, "signed" if setup.signed else "unsigned"
        try:
            generator = stack.enter_context(node.running("load/main.js", *load))
            yield Running(generator, tables, pids | {"generator": generator.process.pid}, disk)
        except node.Failed as failure:
            # The generator only sees a connection close. The peer's own error says why.
            raise node.Failed((peer and peer.last_error()) or failure) from None
