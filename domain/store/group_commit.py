"""Writes that arrive together share one transaction, and so one sync of the disk."""

from collections.abc import Callable, Sequence
from threading import Lock
from typing import Generic, TypeVar

from eventsourcing.persistence import IntegrityError

Event = TypeVar("Event")

_WRITES_AT_ONCE = 64


class _Write(Generic[Event]):
    def __init__(self, events: Sequence[Event]) -> None:
        self.events = events
        self.settled = False
        self.error: Exception | None = None
        self.called = Lock()
        self.called.acquire()


class GroupCommit(Generic[Event]):
    """The writer at the head of the queue stores for all who stand behind it. Nobody ever waits for company."""

    def __init__(self, store: Callable[[Sequence[Event]], object]) -> None:
        self._store = store
        self._queue: list[_Write[Event]] = []
        self._lock = Lock()

    def write(self, events: Sequence[Event]) -> None:
        """Returns once all of `events` are on disk, or raises what storing them raised."""
        own = _Write(events)
        with self._lock:
            self._queue.append(own)
            behind_others = len(self._queue) > 1
        if behind_others:
            own.called.acquire()
        if not own.settled:
            self._lead()
        if own.error:
            raise own.error

    def _lead(self) -> None:
        with self._lock:
            group = self._queue[:_WRITES_AT_ONCE]
        self._settle(group)
        with self._lock:
            del self._queue[: len(group)]
            called = self._queue[:1] + group[1:]
        for write in called:
            write.called.release()

    def _settle(self, group: list[_Write[Event]]) -> None:
        error = None
        try:
            self._store([event for write in group for event in write.events])
        except Exception as raised:
            error = raised
        for write in group:
            if isinstance(error, IntegrityError) and len(group) > 1:
                # One of them lost a race with another process, and must not take the others with it.
                self._settle([write])
            else:
                write.settled, write.error = True, error
