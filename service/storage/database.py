"""The interface that SQLite and PostgreSQL both implement, and their errors."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from threading import Event
from types import MappingProxyType

import sqlalchemy as sa
from eventsourcing import persistence

ANY_SIGNAL = "*"
"""Signalled when a listener has connected, since it missed every signal while it was disconnected."""


class Unavailable(Exception):
    """The database is unreachable, locked for too long, or out of space. A write may or may not have been stored."""


# `Unavailable`, and what the libraries raise for the same causes.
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


def first_line(error: BaseException) -> str:
    """Returns the first line of a database driver's message. The later lines can quote a row."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0].rstrip(".") or type(error).__name__


Predecessor = tuple[str, int, bytes]
"""The id and version of an event that must be in the log, and the hash that its row must hold, or `b""` for any."""
NO_PARENTS: Mapping[str, str] = MappingProxyType({})


def predecessors(events: Sequence[persistence.StoredEvent], parents: Mapping[str, str]) -> list[Predecessor]:
    """Returns the events that must precede `events` in the log. `parents` has each table's previous hash."""
    first = {str(event.originator_id): event.originator_version for event in reversed(events)}
    return [(id_, version - 1, parents.get(id_, "").encode()) for id_, version in first.items() if version > 1]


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
        """Holds the set-up lock, so that one process at a time migrates or prepares the database."""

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
        """Has copies of deleted rows dropped from the database's own files soon, if it can. It holds up no write."""

    @abstractmethod
    def close(self) -> None: ...
