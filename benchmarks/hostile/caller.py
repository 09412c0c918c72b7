"""The hostile caller: a process of its own, on raw sockets, so that it takes little CPU from the server.

It reads its `Load` as a line of JSON, and prints a line once that is under way. When its input ends, it prints its
`Tally`. It connects to 127.0.0.1 alone, and ignores `Retry-After`.
"""

import asyncio
import re
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count, cycle, islice
from typing import cast

import httptools
import msgspec
import uvloop
from msgspec import Struct

from benchmarks.measuring.sockets import allow_all_open_files, unconnected
from benchmarks.rig.kifu import ROOT

LATEST = "LATEST"
"""In a request, it stands for the `n` of the last view that the connection received."""

_LIFETIME_SECONDS = 300
_RECONNECT_SECONDS = 0.05
_TCP_ESTABLISHED = 1
_N = re.compile(rb'"n":(\d+)')


class Connections(Struct, frozen=True):
    """Connections that each send the requests in rotation, the next as soon as the last is answered.

    A connection that ends is replaced.
    """

    count: int
    requests: Sequence[str]
    address: int = 2
    """They come from 127.0.0.`address`."""
    answers: int | None = None
    """Each stops after this many answers, and the load is not under way until then."""
    close_after: float | None = None
    """The caller closes each after this many seconds."""
    reads: bool = True


class Load(Struct, frozen=True):
    port: int
    groups: Sequence[Connections]


class Tally(Struct):
    answers: dict[str, int] = {}
    """How often each status came, and how many connections ended with none."""
    received: int = 0
    """Bytes."""
    cores: float = 0
    """The share of a core that the caller itself used."""


class _Reader(asyncio.Protocol):
    def __init__(self, requests: Iterator[bytes], tally: Tally) -> None:
        self.ended = asyncio.Event()
        self.answered = False
        self._requests = requests
        self._tally = tally
        self._parser = httptools.HttpResponseParser(self)
        self._latest = b"0"
        self._wants_n = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)
        self._send()

    def connection_lost(self, error: Exception | None) -> None:
        self.ended.set()

    def data_received(self, data: bytes) -> None:
        self._tally.received += len(data)
        if self._wants_n and (found := _N.search(data)):
            self._latest, self._wants_n = found[1], False
        self._parser.feed_data(data)

    def on_headers_complete(self) -> None:
        self.answered = True
        self._tally.answers[str(self._parser.get_status_code())] += 1

    def on_message_complete(self) -> None:
        if self._parser.should_keep_alive():
            self._send()
        else:
            self._transport.close()

    def _send(self) -> None:
        if (request := next(self._requests, None)) is None:
            self._transport.close()
            return
        self.answered, self._wants_n = False, LATEST.encode() in request
        self._transport.write(request.replace(LATEST.encode(), self._latest))


class _Caller:
    def __init__(self, port: int) -> None:
        self.tally = Tally(Counter())
        self._port = port
        self._loop = asyncio.get_running_loop()

    async def keep_up(self, group: Connections, number: int, under_way: asyncio.Event) -> None:
        rotation = islice(cycle(map(str.encode, group.requests)), number % len(group.requests), None)
        requests = islice(rotation, group.answers)
        for _ in range(1) if group.answers else count():
            with unconnected(group.address, reads=group.reads) as connection:
                try:
                    await self._loop.sock_connect(connection, ("127.0.0.1", self._port))
                    if not group.answers:
                        under_way.set()
                    await (self._read(connection, requests, group) if group.reads else self._hold(connection, requests))
                except OSError as error:
                    self.tally.answers[type(error).__name__] += 1
            under_way.set()
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _read(self, connection: socket.socket, requests: Iterator[bytes], group: Connections) -> None:
        reader = _Reader(requests, self.tally)
        transport, _ = await self._loop.create_connection(lambda: reader, sock=connection)
        try:
            async with asyncio.timeout(group.close_after):
                await reader.ended.wait()
        except TimeoutError:
            transport.close()
            await reader.ended.wait()
            self.tally.answers["held until closed"] += 1
        else:
            self.tally.answers["dropped"] += not reader.answered

    async def _hold(self, connection: socket.socket, requests: Iterator[bytes]) -> None:
        """Sends one request, and takes nothing out of the socket. It only peeks at the status."""
        connection.send(next(requests))
        head = b""
        while connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1)[0] == _TCP_ESTABLISHED:
            await asyncio.sleep(0.5)
            with suppress(BlockingIOError, ConnectionError):
                if not head and (head := connection.recv(len("HTTP/1.1 200"), socket.MSG_PEEK)):
                    self.tally.answers[head[-3:].decode()] += 1
        self.tally.answers["dropped"] += 1


async def _call(load: Load) -> None:
    caller, began, cpu_before = _Caller(load.port), time.monotonic(), time.process_time()
    places = [(group, number, asyncio.Event()) for group in load.groups for number in range(group.count)]
    async with asyncio.timeout(_LIFETIME_SECONDS), asyncio.TaskGroup() as tasks:
        running = [tasks.create_task(caller.keep_up(*place)) for place in places]
        for _, _, under_way in places:
            await under_way.wait()
        print("under way", flush=True)
        await asyncio.to_thread(sys.stdin.read)
        tally = caller.tally
        tally.cores = (time.process_time() - cpu_before) / (time.monotonic() - began)
        tally.answers = Counter({answer: times for answer, times in sorted(tally.answers.items()) if times})
        print(msgspec.json.encode(tally).decode(), flush=True)
        for task in running:
            task.cancel()


class Running:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._process = process

    def stop(self) -> Tally:
        printed, _ = self._process.communicate(timeout=60)
        if not printed:
            raise RuntimeError("The hostile caller failed.")
        return msgspec.json.decode(printed, type=Tally)


@contextmanager
def under_way(load: Load) -> Iterator[Running]:
    command, pipe = [sys.executable, "-m", __name__], subprocess.PIPE
    # Linux shares the CPU out by session, so in the player's session it would delay the player's own clock.
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, start_new_session=True) as process:
        try:
            assert process.stdin
            assert process.stdout
            process.stdin.write(msgspec.json.encode(load) + b"\n")
            process.stdin.flush()
            if not process.stdout.readline():
                raise RuntimeError("The hostile caller did not start.")
            yield Running(process)
        finally:
            process.kill()


if __name__ == "__main__":
    allow_all_open_files()
    uvloop.run(_call(msgspec.json.decode(sys.stdin.readline(), type=Load)))
