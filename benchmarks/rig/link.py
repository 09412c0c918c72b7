"""A TCP relay on the loopback address, which stands for the network between two machines and can be cut."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from typing import Any, Literal, Self, TypeVar

import uvloop

T = TypeVar("T")
Direction = Literal["requests", "replies"]


class Link:
    """Relays each connection to `port` on to `to_port`."""

    def __init__(self, to_port: int) -> None:
        self._to_port = to_port
        self._passing: dict[Direction, asyncio.Event] = {"requests": asyncio.Event(), "replies": asyncio.Event()}
        self._connections: set[asyncio.Task[Any]] = set()
        self._loop = uvloop.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        self._run(self._heal(reset=False))
        self._server = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.port: int = self._server.sockets[0].getsockname()[1]
        return self

    def __exit__(self, *exception: object) -> None:
        self._loop.call_soon_threadsafe(self._server.close)
        self._run(self._heal(reset=True))
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @contextmanager
    def cut(self, *directions: Direction, reset: bool) -> Iterator[None]:
        """Holds back all that is sent in these directions during the block, and tells neither end.

        Afterwards it arrives late, as after TCP's retransmissions. With `reset` it is lost, with every connection.
        """
        self._run(self._hold(directions))
        try:
            yield
        finally:
            self._run(self._heal(reset=reset))

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _hold(self, directions: tuple[Direction, ...]) -> None:
        for direction in directions:
            self._passing[direction].clear()

    async def _heal(self, *, reset: bool) -> None:
        if reset:
            for connection in self._connections:
                connection.cancel()
            await asyncio.gather(*self._connections)
        for passing in self._passing.values():
            passing.set()

    async def _relay(self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        task, writers = asyncio.current_task(), [to_client]
        assert task is not None
        self._connections.add(task)
        try:
            with suppress(OSError, asyncio.CancelledError):
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._to_port)
                writers.append(to_server)
                await asyncio.gather(
                    self._copy(from_client, to_server, "requests"), self._copy(from_server, to_client, "replies")
                )
        finally:
            self._connections.discard(task)
            for writer in writers:
                writer.close()

    async def _copy(self, source: asyncio.StreamReader, target: asyncio.StreamWriter, direction: Direction) -> None:
        with suppress(OSError):
            while sent := await source.read(65536):
                await self._passing[direction].wait()
                if target.is_closing():
                    break
                target.write(sent)
                await target.drain()
        await self._passing[direction].wait()
        target.close()
