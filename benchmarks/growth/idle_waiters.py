"""Measures what idle event streams cost in memory and move latency, and what as many long-polls cost in memory."""

import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from statistics import median
from urllib.request import urlopen

from benchmarks.measuring.client import connected
from benchmarks.measuring.drafts import hearts
from benchmarks.measuring.installation import Installation, new_installation
from benchmarks.measuring.processes import memory
from benchmarks.measuring.report import Figure, percentile, progress
from benchmarks.measuring.sockets import allow_all_open_files, request
from benchmarks.rig.kifu import Kifu
from domain.table.aggregate import Table

MEGABYTES_AT_MOST = 500
SLOWER_AT_MOST = 1.5
_OPENED_AT_ONCE = 100


def measure(count: int, seconds: float) -> Iterator[Figure]:
    allow_all_open_files()
    yield from _streams(count, seconds)
    yield from _long_polls(count)


def _streams(count: int, seconds: float) -> Iterator[Figure]:
    with new_installation() as twin, new_installation() as installation:
        _, seats = (_seats(each, count) for each in (twin, installation))
        asked = [request(f"/v1/tables/{table.id}", token, stream=True) for table, token in seats]
        with twin.serving() as quiet, installation.serving() as crowded, _sent(crowded, asked) as streams:
            for stream in streams:
                _await_first_view(stream)
            without, with_them = _latencies([twin, installation], [quiet, crowded], seconds)
            yield Figure("memory without waiters", memory(quiet.process.pid).rss, " MB")
            yield Figure("memory with the streams", memory(crowded.process.pid).rss, " MB", at_most=MEGABYTES_AT_MOST)
            yield Figure("streams held", sum(map(_is_open, streams)), at_least=count)
        yield Figure("a move without them", median(without), " ms")
        yield Figure("a move with them", median(with_them), " ms")
        yield Figure("ratio", median(with_them) / median(without), "×", at_most=SLOWER_AT_MOST)
        yield Figure("ratio at the 99th percentile", percentile(with_them, 99) / percentile(without, 99), "×")


def _long_polls(count: int) -> Iterator[Figure]:
    """Uses new tables, because a restart would give the old ones their time back, and that would answer every poll."""
    with new_installation() as installation:
        seats = _seats(installation, count)
        asked = [request(f"/v1/tables/{table.id}?after={table.n}&wait=120", token) for table, token in seats]
        with installation.serving() as server, _sent(server, asked) as polls:
            yield Figure("memory with the long-polls", memory(server.process.pid).rss, " MB")
            yield Figure("long-polls held", sum(map(_is_unanswered, polls)), at_least=count)


def _seats(installation: Installation, count: int) -> list[tuple[Table, str]]:
    """Stores tables, and returns the table and token of that many seats, each with its own player."""
    players = installation.sign_up(count + 3)
    tables = installation.store(
        installation.seated(hearts(), players[first : first + 4]) for first in range(0, count, 4)
    )
    return [(table, installation.tokens[str(seat.player)]) for table in tables for seat in table.seats][:count]


@contextmanager
def _sent(server: Kifu, requests: Sequence[str]) -> Iterator[list[socket.socket]]:
    """Sends each request on a connection of its own, and returns once the server has taken them all up."""
    with ExitStack() as stack:
        connections = []
        for first in progress(range(0, len(requests), _OPENED_AT_ONCE), "Connecting"):
            for text in requests[first : first + _OPENED_AT_ONCE]:
                connections.append(stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60)))
                connections[-1].sendall(text.encode())
            # Tokens that the server has not seen queue by address, so this is answered after them.
            urlopen(f"{server.url}/v1/games", timeout=60).close()
        yield connections


def _await_first_view(stream: socket.socket) -> None:
    with stream.makefile("rb") as lines:
        if b" 200 " not in (status := lines.readline()) or not any(line.startswith(b"id: ") for line in lines):
            raise RuntimeError(f"A stream did not open: {status.decode()}")


def _is_unanswered(poll: socket.socket) -> bool:
    poll.setblocking(False)
    try:
        poll.recv(1)
    except BlockingIOError:
        return True
    return False


def _is_open(stream: socket.socket) -> bool:
    stream.setblocking(False)
    try:
        while unread := stream.recv(65536):
            if unread.endswith(b"\r\n0\r\n\r\n"):
                break
    except BlockingIOError:
        return True
    return False


def _latencies(
    installations: list[Installation], servers: list[Kifu], seconds: float
) -> tuple[list[float], list[float]]:
    without, with_them = [], []
    with connected(installations[0], servers[0]) as quiet, connected(installations[1], servers[1]) as crowded:
        for _ in progress(range(10), "Measuring"):
            until = time.monotonic() + seconds / 10
            while time.monotonic() < until:
                without.append(quiet.move())
                with_them.append(crowded.move())
    return without, with_them
