"""Follows a table for as long as a caller stays connected."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import NamedTuple

from domain.refusals import Busy, RateLimited, Refusal
from domain.store.unreadable import UnreadableTable
from domain.table.aggregate import Table
from service.application.access import SeatChoice, TableAccess, viewer_for
from service.application.accounts.callers import Caller
from service.application.accounts.tokens import Tokens
from service.realtime.subscriptions import Subscription, Subscriptions
from service.storage.database import UNAVAILABLE

Events = Sequence[tuple[int, object]]
"""Events to send, each with its entry's `n`."""
EventsAfter = Callable[[Table, int], Events]
"""Returns a table's events after the given `n`."""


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
            subscription = self.subscriptions.waiter(request.table_id, request.subscriber)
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
        batches = self._batches(request.caller, subscription, table, table.last_shared(after), events_after)
        return Stream(batches, subscription.close)

    def _table_to_follow(self, request: StreamRequest) -> Table | None:
        table = self.access.table(request.caller, request.table_id)
        viewer_for(request.caller, table, request.seat)
        return None if table.over and table.last_shared(request.last_received() or 0) >= table.n else table

    def _batches(
        self, caller: Caller, subscription: Subscription, table: Table | None, sent: int, events_after: EventsAfter
    ) -> Iterator[Events]:
        def unsent(table: Table) -> Events:
            self.tokens.must_be_unrevoked(caller)
            return events_after(self.access.checked(caller, table), sent) if table.n > sent else ()

        # The status line has been sent, so a refusal can only end the stream. The client's next request is told why.
        with subscription, suppress(Refusal, UnreadableTable, *UNAVAILABLE):
            first = True
            while table:
                # The batch is taken out of its list as it is yielded, or every idle stream would hold its last view.
                if (batch := [unsent(table)])[0] or first:
                    yield batch.pop()
                if table.over:
                    return
                first, sent = False, max(sent, table.n)
                table = yield from self._next_write(subscription)

    def _next_write(self, subscription: Subscription) -> Generator[Events, None, Table | None]:
        while True:
            try:
                return subscription.next(self.keep_alive)
            except TimeoutError:
                # Writing to the connection is also how a client that has gone is noticed.
                yield ()
