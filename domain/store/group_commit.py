"""A recorder that stores writes which arrive together in one transaction, and so with one sync of the disk."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock
from typing import Any, NamedTuple
from uuid import UUID

from eventsourcing.persistence import ApplicationRecorder, IntegrityError, Notification, StoredEvent, Subscription

from domain.scheduling import must_be_off_the_loop, scheduler

_WRITES_AT_ONCE = 64


class _Write(NamedTuple):
    events: Sequence[StoredEvent]
    parents: Mapping[str, str]
    stored: Future[None]


class GroupCommitRecorder(ApplicationRecorder):
    """One thread stores all that is queued, then all that was queued meanwhile. No write is delayed to fill a batch."""

    def __init__(self, recorder: ApplicationRecorder) -> None:
        self._recorder = recorder
        self._thread = ThreadPoolExecutor(1, "commits")
        self._queue: list[_Write] = []
        self._draining = False
        self._lock = Lock()

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """Returns once all of the events are on disk, or raises what storing them raised."""
        scheduler().wait(self.queue_events(stored_events, kwargs.get("parents", {})))

    def queue_events(self, events: Sequence[StoredEvent], parents: Mapping[str, str]) -> Future[None]:
        """`parents` has, by table, the hash of the stored entry that its events chain from."""
        write = _Write(events, parents, Future())
        with self._lock:
            self._queue.append(write)
            idle, self._draining = not self._draining, True
        if idle:
            self._thread.submit(self._drain)
        return write.stored

    def select_events(self, originator_id: UUID | str, **which: Any) -> Sequence[StoredEvent]:
        must_be_off_the_loop()
        return self._recorder.select_events(originator_id, **which)

    def select_notifications(self, start: int | None, limit: int, *args: Any, **kwargs: Any) -> Sequence[Notification]:
        must_be_off_the_loop()
        return self._recorder.select_notifications(start, limit, *args, **kwargs)

    def max_notification_id(self) -> int | None:
        must_be_off_the_loop()
        return self._recorder.max_notification_id()

    def subscribe(self, gt: int | None = None, topics: Sequence[str] = ()) -> Subscription[ApplicationRecorder]:
        return self._recorder.subscribe(gt, topics)

    def _drain(self) -> None:
        while True:
            with self._lock:
                group, self._queue = self._queue[:_WRITES_AT_ONCE], self._queue[_WRITES_AT_ONCE:]
                self._draining = bool(group)
            if not group:
                return
            self._store(group)

    def _store(self, group: Sequence[_Write]) -> None:
        parents = {table: parent for write in group for table, parent in write.parents.items()}
        try:
            self._recorder.insert_events([event for write in group for event in write.events], parents=parents)
        except Exception as error:
            for write in group:
                if isinstance(error, IntegrityError) and len(group) > 1:
                    # One of them lost a race with another process, and must not make the others fail.
                    self._store([write])
                else:
                    write.stored.set_exception(error)
        else:
            for write in group:
                write.stored.set_result(None)
