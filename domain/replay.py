"""Tables brought back from the log, with the latest few kept so that a move does not replay its whole game."""

from collections.abc import Iterator
from threading import Lock
from typing import cast

from cachetools import LRUCache
from eventsourcing.persistence import EventStore

from domain.entries import AnyEntry, facts_of
from domain.events import UNREADABLE, TableEvent
from domain.games.contract import Fact
from domain.refusals import NotFound
from domain.table import Table

TABLES_KEPT = 2000
_STORIES_KEPT = 64
_PAGE = 50


class DamagedTable(Exception):
    """A table's stored rows were changed or lost."""


class Replayer:
    def __init__(self, events: EventStore[str]) -> None:
        self._events = events
        self._kept: LRUCache[str, Table] = LRUCache(TABLES_KEPT)
        self._stories: LRUCache[str, tuple[int, tuple[Fact, ...]]] = LRUCache(_STORIES_KEPT)
        self._lock = Lock()

    def get(self, table_id: str, n: int | None = None) -> Table:
        """The table after entry `n`, or as it is now: whatever any process has stored since it was kept is applied."""
        table = self.kept(table_id)
        if table and n is not None and table.n > n:
            table = None
        if table is None or table.n != n:
            try:
                for event in self._read(table_id, table.n if table else 0, n):
                    table = event.mutate(table)
            except UNREADABLE:
                # The cause is dropped because its message could quote a secret.
                raise DamagedTable(f"Table {table_id} cannot be replayed. Run `kifu admin audit`.") from None
        if table is None:
            raise NotFound("table")
        self.keep(table)
        return table

    def kept(self, table_id: str) -> Table | None:
        """A stored version of the table, which may not be the latest."""
        with self._lock:
            return self._kept.get(table_id)

    def keep(self, table: Table) -> None:
        """Only for a version that is stored: a receipt for any other would look like proof of forgery."""
        with self._lock:
            kept = self._kept.get(table.id)
            if kept is None or kept.n < table.n:
                self._kept[table.id] = table

    def entries(self, table_id: str, after: int = 0, until: int | None = None) -> list[AnyEntry]:
        return [event.entry for event in self._read(table_id, after, until)]

    def facts(self, table_id: str, until: int) -> tuple[Fact, ...]:
        """A bot asks before each of its moves, so only what is new since the last time is read."""
        with self._lock:
            n, facts = self._stories.get(table_id, (0, ()))
        if n > until:
            n, facts = 0, ()
        facts += facts_of(self.entries(table_id, n, until))
        with self._lock:
            self._stories[table_id] = until, facts
        return facts

    def entries_lazily(self, table: Table, after: int) -> Iterator[AnyEntry]:
        for start in range(after, table.n, _PAGE):
            yield from self.entries(table.id, start, min(start + _PAGE, table.n))

    def _read(self, table_id: str, after: int, until: int | None) -> Iterator[TableEvent]:
        return cast("Iterator[TableEvent]", self._events.get(table_id, gt=after, lte=until))
