"""Measures what idle event streams cost in memory and move latency, against a second server that has none."""

import resource
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack
from statistics import median

from benchmarks.measuring.client import connected
from benchmarks.measuring.drafts import hearts
from benchmarks.measuring.installation import Installation, new_installation
from benchmarks.measuring.processes import memory
from benchmarks.measuring.report import Figure, percentile, progress
from benchmarks.rig.kifu import Kifu
from service.settings import Settings

MEGABYTES_AT_MOST = 400
SLOWER_AT_MOST = 2


def measure(usual: int, seconds: float) -> Iterator[Figure]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as stack:
        installations = [stack.enter_context(new_installation()) for _ in ("without waiters", "with them")]
        _, seats = (_seats(installation, 10 * usual) for installation in installations)
        room = max(Settings.max_waiters, 10 * usual)
        servers = [stack.enter_context(installation.serving(max_waiters=room)) for installation in installations]
        streams: list[socket.socket] = []
        for waiters in (usual, 10 * usual):
            for table_id, token in progress(seats[len(streams) : waiters], "Connecting"):
                streams.append(stack.enter_context(_stream(servers[1], table_id, token)))
            without, with_them = _latencies(installations, servers, seconds)
            used = memory(servers[1].process.pid)
            yield Figure("waiters held", sum(map(_is_open, streams)))
            yield Figure("memory, RSS", used.rss, " MB", at_most=MEGABYTES_AT_MOST)
            yield Figure("memory, PSS", used.pss, " MB", at_most=MEGABYTES_AT_MOST)
            yield Figure("memory without them, RSS", memory(servers[0].process.pid).rss, " MB")
            yield Figure("a move without them", median(without), " ms")
            yield Figure("a move with them", median(with_them), " ms")
            yield Figure("ratio", median(with_them) / median(without), "×", at_most=SLOWER_AT_MOST)
            yield Figure("ratio at the 99th percentile", percentile(with_them, 99) / percentile(without, 99), "×")


def _seats(installation: Installation, count: int) -> list[tuple[str, str]]:
    """Stores tables, and returns the table id and token of that many seats, each with its own player."""
    players = installation.sign_up(count + 3)
    tables = installation.store(
        installation.seated(hearts(), players[first : first + 4]) for first in range(0, count, 4)
    )
    return [(table.id, installation.tokens[str(seat.player)]) for table in tables for seat in table.seats][:count]


def _stream(server: Kifu, table_id: str, token: str) -> socket.socket:
    """Opens an event stream, and returns once the first view has begun to arrive."""
    stream = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    headers = f"Host: kifu\r\nAuthorization: Bearer {token}\r\nAccept: text/event-stream\r\n"
    stream.sendall(f"GET /v1/tables/{table_id} HTTP/1.1\r\n{headers}\r\n".encode())
    with stream.makefile("rb") as lines:
        if b" 200 " not in (status := lines.readline()) or not any(line.startswith(b"id: ") for line in lines):
            raise RuntimeError(f"A stream did not open: {status.decode()}")
    return stream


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
