"""What the rest of the service asks of either database."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from threading import Event

import sqlalchemy as sa
from eventsourcing import persistence

ANY_SIGNAL = "*"
"""Signalled when a listener has connected, since it heard nothing while it was away."""


class Unavailable(Exception):
    """The database is unreachable, locked for too long, or out of space. A write may or may not have been stored."""


# And what the libraries raise for the same.
UNAVAILABLE = (
    Unavailable,
    persistence.OperationalError,
    persistence.InterfaceError,
    persistence.InternalError,
    sa.exc.OperationalError,
    sa.exc.InterfaceError,
    sa.exc.InternalError,
    sa.exc.TimeoutError,
    sqlite3.OperationalError,
)


class Database(ABC):
    engine: sa.Engine
    recorder: persistence.ApplicationRecorder
    place: str
    """Where the data is, in words that are safe to print."""

    @abstractmethod
    def reading(self) -> AbstractContextManager[sa.Connection]: ...

    @abstractmethod
    def writing(self) -> AbstractContextManager[sa.Connection]: ...

    @abstractmethod
    def alone(self) -> AbstractContextManager[None]:
        """Keeps out every other process that is setting the database up."""

    @abstractmethod
    def create_log(self) -> None: ...

    @abstractmethod
    def signal(self, topic: str) -> None:
        """Tells other machines that something outside the log has changed."""

    @abstractmethod
    def listen(self, stop: Event, log_grew: Callable[[], None], signalled: Callable[[str], None]) -> None:
        """Until `stop`, calls `log_grew` whenever another process may have stored an event."""

    @abstractmethod
    def scrub(self) -> None:
        """Drops any copy of deleted rows that the database's own files still hold, as far as it can."""

    @abstractmethod
    def close(self) -> None: ...
