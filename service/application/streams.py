"""Follows a table for as long as a caller stays connected."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from domain.refusals import Busy, RateLimited, Refusal
from domain.store.unreadable import UnreadableTable
from domain.table.aggregate import Table
from service.application.access import SeatChoice, TableAccess, viewer_for
from service.application.accounts.callers import Caller
from service.application.accounts.tokens import Tokens
from service.realtime.subscriptions import Subscription, Subscriptions
from service.storage.database import UNAVAILABLE

Events = Sequence[tuple[int, bytes]]
"""Events to send, each as its entry's `n` and its JSON."""
EventsAfter = Callable[[Sequence[Table], int], Events]
"""Given the versions of a table that are newer than an `n`, returns the next events after it: at least one."""

# A subscriber who is behind is sent this many writes at once.
_WRITES_A_BATCH = 16


class StreamRequest(NamedTuple):
    caller: Caller
    subscriber: str
    """The player id or network address whose limit of waits the stream counts towards."""
    table_id: str
    seat: SeatChoice
    last_received: Callable[[], int | None]
    """Reads the `n` of the last event that a reconnecting client got. It raises if that is malformed."""


class Stream(NamedTuple):
    batches: Iterator[Events]
    """The first batch comes at once. A later one is empty if nothing happened for the keep-alive interval."""
    close: Callable[[], None]


@dataclass(frozen=True)
class Streams:
    access: TableAccess
    subscriptions: Subscriptions
    tokens: Tokens
    keep_alive: float

    def open(self, request: StreamRequest, after: int, events_after: EventsAfter) -> Stream | None:
        """Opens a stream, or returns None if the table is over and the client has had its last event.

        The stream ends when the table is over, the token is revoked, or the service shuts down.
        """
        try:
            # Subscribe before loading, so that no write can fall between the two.
            subscription = self.subscriptions.subscribe(request.table_id, request.subscriber)
        except (Busy, RateLimited):
            # A request that needs no subscription gets its usual response.
            if self._table_to_follow(request) is None:
                return None
            raise
        with ExitStack() as unless_opened:
            unless_opened.callback(subscription.close)
            if (table := self._table_to_follow(request)) is None:
                return None
            unless_opened.pop_all()
        batches = self._batches(request.caller, subscription, [table], table.last_shared(after), events_after)
        return Stream(batches, subscription.close)

    def _table_to_follow(self, request: StreamRequest) -> Table | None:
        table = self.access.table(request.caller, request.table_id)
        viewer_for(request.caller, table, request.seat)
        return None if table.over and table.last_shared(request.last_received() or 0) >= table.n else table

    def _batches(
        self, caller: Caller, subscription: Subscription, changes: list[Table | None], sent: int, after: EventsAfter
    ) -> Iterator[Events]:
        """Holds no table while it waits, and no context manager, since thousands of streams can be idle at once."""
        try:
            if changes[0] and changes[0].n <= sent:
                yield ()
            while len(tables := [table for table in changes if table]) == len(changes):
                sent = yield from self._unsent(caller, tables, sent, after)
                if any(table.over for table in tables):
                    return
                del tables, changes
                while not (changes := subscription.take(self.keep_alive, _WRITES_A_BATCH)):
                    yield ()
        except (Refusal, UnreadableTable, *UNAVAILABLE):
            # The status line has been sent, so this can only end the stream. The client's next request is told why.
            return
        finally:
            subscription.close()

    def _unsent(
        self, caller: Caller, tables: Sequence[Table], sent: int, events_after: EventsAfter
    ) -> Generator[Events, None, int]:
        """Yields every event of these versions that is still to be sent, and returns the last one's `n`."""
        while newer := [self.access.checked(caller, table) for table in tables if table.n > sent]:
            self.tokens.must_be_unrevoked(caller)
            # Two threads' writes can be published out of order.
            newer.sort(key=attrgetter("n"))
            yield (events := events_after(newer, sent))
            sent = events[-1][0]
        return sent
