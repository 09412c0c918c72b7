"""The servers that are compared, and one timed run of any of them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import Literal

import msgspec
from msgspec import Struct

from benchmarks.measuring.processes import cpu_seconds
from benchmarks.peer import node
from benchmarks.rig.kifu import Kifu, free_port
from benchmarks.rig.servers import Postgres


class Setup(Struct, frozen=True):
    label: str
    server: Literal["kifu", "boardgame"]
    store: Literal["memory", "files", "postgres"]


SETUPS = {
    "kifu": Setup("Kifu, default install", "kifu", "files"),
    "kifu-postgres": Setup("Kifu on PostgreSQL", "kifu", "postgres"),
    "peer-memory": Setup("boardgame.io in memory", "boardgame", "memory"),
    "peer-files": Setup("boardgame.io on flat files", "boardgame", "files"),
    "peer-postgres": Setup("boardgame.io on PostgreSQL", "boardgame", "postgres"),
}


class Run(Struct, frozen=True):
    seconds: float
    latencies: list[float]
    """Milliseconds, one for each move."""
    games: int
    """How many were played to their end."""
    cpu: dict[str, float] = {}
    """The seconds used by the `server`, the `generator`, and the `database` if that is a server of its own."""

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds


@dataclass(frozen=True)
class Contender:
    generator: node.Program
    pids: dict[str, int]

    def spread(self, moves: int) -> None:
        self.generator.ask(spread=moves)

    def run(self, seconds: float) -> Run:
        before = {part: cpu_seconds(pid) for part, pid in self.pids.items()}
        answer = self.generator.ask(seconds=seconds)
        used = {part: cpu_seconds(pid) - before[part] for part, pid in self.pids.items()}
        return msgspec.structs.replace(msgspec.json.decode(answer, type=Run), cpu=used)


@contextmanager
def started(setup: Setup, tables: int) -> Iterator[Contender]:
    with ExitStack() as stack:
        folder, database_url, pids = stack.enter_context(TemporaryDirectory(prefix="kifu-")), None, {}
        if setup.store == "postgres":
            postgres = stack.enter_context(Postgres())
            database_url, pids["database"] = postgres.new_database(), postgres.process.pid
        if setup.server == "kifu":
            kifu = stack.enter_context(Kifu("serve", data=folder, database_url=database_url))
            port, pids["server"] = kifu.port, kifu.process.pid
        else:
            port = free_port()
            peer = stack.enter_context(node.running("server.js", port, setup.store, database_url or folder))
            pids["server"] = peer.process.pid
        generator = stack.enter_context(node.running("load/main.js", setup.server, f"http://127.0.0.1:{port}", tables))
        yield Contender(generator, pids | {"generator": generator.process.pid})
