"""Reading one table: its view, its feed and, once it is over, its record, audit and explanations."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.audit import Report
from domain.receipts import Record
from domain.refusals import NotFound
from domain.scheduling import offload
from domain.table.aggregate import Table
from kifu import Viewer
from projections.views.explanation import Explanation
from service.application.access import SeatChoice, TableAccess, must_be_over, viewer_for
from service.application.accounts.callers import Caller
from service.application.auditor import Auditor
from service.application.disputes import Disputes
from service.application.long_polls import LongPolls, Wait
from service.application.presenter import Presenter
from service.application.streams import Events, Stream, StreamRequest, Streams

# Reading more entries than this is a costly read.
_CHEAP_ENTRIES = 100


@dataclass(frozen=True)
class ViewService:
    access: TableAccess
    presenter: Presenter
    auditor: Auditor
    disputes: Disputes
    long_polls: LongPolls
    streams: Streams

    def view(self, caller: Caller, table_id: str, seat: SeatChoice, *, at: int | None, after: int, wait: Wait) -> bytes:
        """Returns the JSON of the view after entry `at`, or else of the current one once it is past entry `after`."""
        # The past position is loaded first, so that replaying an uncached table continues from there.
        earlier = self._past(caller, table_id, at) if at else None
        table = self._wait_for_entry(caller, table_id, seat, after, wait, or_ruling=True)
        if earlier and earlier.n != at:
            raise NotFound(f"entry: this table has {earlier.n} so far")
        return self.presenter.encoded_view(earlier or table, viewer_for(caller, table, seat, earlier), caller)

    def feed(
        self, caller: Caller, table_id: str, seat: SeatChoice, *, after: int, limit: int, wait: Wait
    ) -> tuple[Sequence[bytes], int | None]:
        """Returns the JSON of each entry after `after`, and the last one's `n` if more follow."""
        table = self._wait_for_entry(caller, table_id, seat, after, wait)
        after = table.last_shared(after)
        items = self._feed(table, viewer_for(caller, table, seat), after, limit)
        last = after + len(items)
        return items, last if last < table.n else None

    def stream_views(self, request: StreamRequest) -> Stream | None:
        """Streams the current view and then each newer one."""

        def events_after(tables: Sequence[Table], sent: int) -> Events:
            caller, encoded = request.caller, self.presenter.encoded_view
            return [(table.n, encoded(table, viewer_for(caller, table, request.seat), caller)) for table in tables]

        return self.streams.open(request, 0, events_after)

    def stream_feed(self, request: StreamRequest, after: int) -> Stream | None:
        """Streams each entry after the last that the client received, or else after `after`."""

        def events_after(tables: Sequence[Table], sent: int) -> Events:
            table = tables[-1]
            items = self._feed(table, viewer_for(request.caller, table, request.seat), sent, _CHEAP_ENTRIES)
            return list(enumerate(items, sent + 1))

        received = request.last_received()
        return self.streams.open(request, after if received is None else received, events_after)

    def record(self, caller: Caller, table_id: str) -> Record:
        return self.presenter.record(self.access.table(caller, table_id))

    def explanation(self, caller: Caller, table_id: str, n: int) -> Explanation:
        return self.presenter.explanation(self.access.table(caller, table_id), n)

    def audit(self, caller: Caller, table_id: str) -> Report:
        table = self.access.metadata(caller, table_id)
        must_be_over(table, "An audit can quote any secret")
        report = self.auditor.report(table)
        assert report is not None
        return report

    def _past(self, caller: Caller, table_id: str, n: int) -> Table:
        cheap = n <= _CHEAP_ENTRIES or self.access.tables.table_repository.is_nearly_cached(table_id, n)
        return offload(lambda: self.access.unchecked(caller, table_id, n), "replays" if cheap else "costly")

    def _feed(self, table: Table, viewer: Viewer, after: int, limit: int) -> Sequence[bytes]:
        return self.presenter.encoded_feed(
            table, viewer, after, limit, "lookups" if table.n - after <= _CHEAP_ENTRIES else "costly"
        )

    def _wait_for_entry(
        self, caller: Caller, table_id: str, seat: SeatChoice, after: int, wait: Wait, *, or_ruling: bool = False
    ) -> Table:
        """Returns the table once it has an entry after `after` or is over, or when the time is up.

        With `or_ruling`, a seated player who has seen the last entry waits on while a dispute is open.
        """

        def look(written: Table | None) -> Table:
            table = self.access.checked(caller, written) if written else self.access.table(caller, table_id)
            viewer_for(caller, table, seat)
            return table

        def done(table: Table) -> bool:
            if (has_new_entry := table.n > table.last_shared(after)) or not table.over:
                return has_new_entry
            may_wait = or_ruling and table.seat_of(caller.player) is not None
            return not (may_wait and any(dispute.status == "open" for dispute in self.disputes.at(table.id).values()))

        return self.long_polls.until(caller, wait, table_id, look, done)
