"""Runs each exchange with another server within a time limit, and cuts all of them short at a shutdown."""

import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Thread


@dataclass(frozen=True)
class Outcome:
    failure: str | None
    """Why the exchange failed, for the channel's owner. It never quotes the receiver or the URL."""
    gone: bool = False
    retry_after: float = 0
    operators_fault: bool = False
    """Whether this server's own set-up is to blame, so that the channel must not be switched off for it."""


@dataclass(eq=False)
class Attempt:
    """An exchange in progress: the state that its thread shares with the thread that waits for it."""

    outcome: SimpleQueue[Outcome | None] = field(default_factory=SimpleQueue)
    sock: socket.socket | None = None
    aborted: bool = False

    def uses(self, sock: socket.socket | None) -> None:
        """Names the socket to shut down when time is up. Raises `TimeoutError` if it already is."""
        self.sock = sock
        if self.aborted:
            raise TimeoutError

    def abort(self) -> None:
        self.aborted = True
        if self.sock:
            with suppress(OSError):
                # The TLS socket's own `shutdown` would let the other thread go on writing, unencrypted.
                socket.socket.shutdown(self.sock, socket.SHUT_RDWR)


class Attempts:
    def __init__(self) -> None:
        self._closed = False
        self._running: set[Attempt] = set()

    def run(self, exchange: Callable[[Attempt], Outcome], seconds: float, too_slow: Outcome) -> Outcome | None:
        """Returns None if this process is stopping, which does not count against the receiver."""
        attempt = Attempt()
        self._running.add(attempt)
        try:
            if self._closed:
                return None
            # A socket's timeout restarts with each byte, and a DNS lookup has none, so a thread enforces the limit.
            Thread(target=lambda: attempt.outcome.put(exchange(attempt)), daemon=True).start()
            return attempt.outcome.get(timeout=seconds)
        except Empty:
            return too_slow
        finally:
            attempt.abort()
            self._running.remove(attempt)

    def close(self) -> None:
        self._closed = True
        for attempt in self._running.copy():
            attempt.outcome.put(None)
