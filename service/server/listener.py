"""Accepts connections, and bounds what all of them together can make the server hold."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress

from service.server.connection import Connection
from service.server.messages import Request

# For the connections on which the server waits for the client: to send a request, finish one, or read a response.
_HELD_BYTES = 64 * 1024 * 1024


class Listener:
    """Tracks open connections. With too many, or too many bytes held, it drops the one it has waited on longest."""

    def __init__(self, serve: Callable[[Connection, Request], None], most_connections: int) -> None:
        self.serve = serve
        self._most_connections = most_connections
        self._connections: set[Connection] = set()
        self._awaited: OrderedDict[Connection, int] = OrderedDict()
        self._held_bytes = 0
        self._all_closed = asyncio.Event()

    def opened(self, connection: Connection) -> None:
        self._connections.add(connection)
        self._all_closed.clear()
        if len(self._connections) > self._most_connections and self._awaited:
            self._drop(next(iter(self._awaited)))

    def closed(self, connection: Connection) -> None:
        self.holds(connection, None)
        self._connections.discard(connection)
        if not self._connections:
            self._all_closed.set()

    def holds(self, connection: Connection, size: int | None) -> None:
        self._held_bytes += (size or 0) - self._awaited.get(connection, 0)
        if size is None:
            self._awaited.pop(connection, None)
            return
        self._awaited[connection] = size
        while self._held_bytes > _HELD_BYTES:
            self._drop(next(longest for longest, held in self._awaited.items() if held))

    async def close(self, within: float) -> None:
        """Returns once every request that has arrived whole is answered, or when the seconds are up."""
        for connection in list(self._connections):
            connection.close_when_answered()
        if self._connections:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._all_closed.wait(), within)

    def _drop(self, connection: Connection) -> None:
        self.closed(connection)
        connection.abort()
