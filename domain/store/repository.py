"""Loads and saves tables, and caches the latest few so that a move does not replay its whole game."""

from collections.abc import Callable, Iterator, Sequence
from threading import Lock
from typing import NamedTuple, TypeVar, cast

import structlog
from cachetools import LRUCache
from eventsourcing.persistence import EventStore, IntegrityError, StoredEvent

from domain.recent import RecentValues
from domain.refusals import NotFound
from domain.scheduling import offload
from domain.store.events import TableEvent, events_of, has_hash
from domain.store.rows import StoredTable
from domain.store.unreadable import DamagedTable, UnreadableTable
from domain.table.aggregate import Table
from domain.table.draft import Draft
from domain.table.entries import AnyEntry, facts_of
from kifu import Fact

T = TypeVar("T")

TABLES_CACHED = 2000
_FACTS_CACHED = 64
_VERSIONS_CACHED = 500
_PAGE = 50

log = structlog.get_logger()


class _FactsUpTo(NamedTuple):
    n: int = 0
    hash: str = ""
    facts: tuple[Fact, ...] = ()


class TableRepository:
    """What is cached is used only while the log still holds its last entry: a failover can take entries away."""

    def __init__(self, events: EventStore[str]) -> None:
        self.on_unreadable: Callable[[str, UnreadableTable], None] = lambda table_id, error: None
        self._events = events
        self._tables: LRUCache[str, Table] = LRUCache(TABLES_CACHED)
        self._facts: LRUCache[str, _FactsUpTo] = LRUCache(_FACTS_CACHED)
        self._earlier: RecentValues[Table] = RecentValues(_VERSIONS_CACHED)
        """By id and `n`. Clients that animate or replay a game ask for one version after another."""
        self._recent_entries: RecentValues[tuple[AnyEntry, str]] = RecentValues(_VERSIONS_CACHED)
        """By its hash, each entry that was lately stored or read, with the hash of the one before."""
        self._lock = Lock()

    def get(self, table_id: str, n: int | None = None) -> Table:
        """The table after entry `n`, or as it is now, with whatever any process has stored since it was cached."""
        return offload(lambda: self._get(table_id, n))

    def cached_or_get(self, table_id: str) -> Table:
        """A stored version of the table, which may not be the latest."""
        return self.cached(table_id) or self.get(table_id)

    def save(self, draft: Draft) -> None:
        """Raises `IntegrityError` if the draft does not begin at the table's last entry, even if it adds none."""
        table = draft.table
        if draft.entries:
            self._events.put(events_of(draft), parents={table.id: draft.parent})
            self._remember(draft.parent, draft.entries)
            self.cache(table)
        elif self.get(table.id).hash != table.hash:
            raise IntegrityError

    def cached(self, table_id: str) -> Table | None:
        """A cached version of the table, which may not be the latest."""
        with self._lock:
            return self._tables.get(table_id)

    def cache(self, table: Table) -> None:
        """Caches a version that is stored. A receipt for any other would look like proof of forgery."""
        self._earlier.put((table.id, table.n), table)
        with self._lock:
            cached = self._tables.get(table.id)
            if cached is None or cached.n < table.n:
                self._tables[table.id] = table

    def is_nearly_cached(self, table_id: str, n: int) -> bool:
        """Whether the table after entry `n` can be had by applying only a few entries."""
        return (table := self._nearest(table_id, n)) is not None and n - table.n <= _PAGE

    def evict(self, table_id: str) -> None:
        with self._lock:
            self._tables.pop(table_id, None)
            self._facts.pop(table_id, None)

    def entries(self, table_id: str, after: int = 0, until: int | None = None) -> list[AnyEntry]:
        return offload(lambda: self._entries(table_id, self._rows(table_id, gt=after, lte=until)))

    def recent_entries(self, table: Table, after: int) -> list[AnyEntry] | None:
        """The entries of this version after `after`, if they are few and all in memory."""
        if table.n - after > _PAGE:
            return None
        found, entry_hash = [], table.hash
        for _ in range(table.n - after):
            if (known := self._recent_entries.get(entry_hash)) is None:
                return None
            entry, entry_hash = known
            found.append(entry)
        return found[::-1]

    def facts(self, table_id: str, until: int) -> tuple[Fact, ...]:
        """Every fact up to an entry. A bot asks before each of its moves, so only the new ones are read."""
        with self._lock:
            known = self._facts.get(table_id)
        rows = self._rows_after(table_id, known.n, known.hash, until) if known and known.n <= until else None
        if known is None or rows is None:
            known, rows = _FactsUpTo(), self._rows(table_id, lte=until)
        if entries := self._entries(table_id, rows):
            known = _FactsUpTo(entries[-1].n, entries[-1].hash, known.facts + facts_of(entries))
            with self._lock:
                self._facts[table_id] = known
        return known.facts

    def entries_lazily(self, table: Table, after: int) -> Iterator[AnyEntry]:
        for start in range(after, table.n, _PAGE):
            yield from self.entries(table.id, start, min(start + _PAGE, table.n))

    def _nearest(self, table_id: str, n: int | None) -> Table | None:
        """A cached version that is no later than entry `n`."""
        if (table := self.cached(table_id)) is None or n is None or table.n <= n:
            return table
        return next(filter(None, (self._earlier.get((table_id, m)) for m in range(n, n - _PAGE, -1))), None)

    def _get(self, table_id: str, n: int | None) -> Table:
        table = self._nearest(table_id, n)
        rows = self._rows_after(table_id, table.n, table.hash, n) if table else None
        if rows is None:
            table, rows = None, self._rows(table_id, lte=n)
        if rows:
            table = self._read(table_id, lambda: self._applied(table, rows))
        if table is None:
            raise NotFound("table")
        self.cache(table)
        return table

    def _rows_after(self, table_id: str, n: int, entry_hash: str, until: int | None) -> Sequence[StoredEvent] | None:
        """The rows after a cached entry, or None if the log no longer has that entry."""
        rows = self._rows(table_id, gt=n - 1, lte=until)
        if rows and has_hash(rows[0], entry_hash):
            return rows[1:]
        log.error("entries_lost", table=table_id, n=n)
        self.evict(table_id)
        return None

    def _rows(self, table_id: str, gt: int | None = None, lte: int | None = None) -> Sequence[StoredEvent]:
        try:
            return self._events.recorder.select_events(table_id, gt=gt, lte=lte)
        except TypeError:
            # What the recorder raises for a row that was set to NULL.
            error = DamagedTable(f"A row of table {table_id} is empty. Run `kifu admin audit`.")
            self.on_unreadable(table_id, error)
            raise error from None

    def _applied(self, table: Table | None, rows: Sequence[StoredEvent]) -> Table | None:
        for row in rows:
            event = self._event(row)
            if table and len(rows) <= _PAGE:
                self._remember(table.hash, [event.entry])
            table = event.mutate(table)
        return table

    def _remember(self, parent: str, entries: Sequence[AnyEntry]) -> None:
        for entry in entries:
            self._recent_entries.put(entry.hash, (entry, parent))
            parent = entry.hash

    def _entries(self, table_id: str, rows: Sequence[StoredEvent]) -> list[AnyEntry]:
        return self._read(table_id, lambda: [self._event(row).entry for row in rows])

    def _event(self, row: StoredEvent) -> TableEvent:
        return cast("TableEvent", self._events.mapper.to_domain_event(row))

    def _read(self, table_id: str, read: Callable[[], T]) -> T:
        """Calls `read`, which decodes or applies rows, and raises `UnreadableTable` for any failure of it."""
        try:
            return read()
        except Exception as cause:
            error = StoredTable(table_id, self._rows(table_id)).why_unreadable()
            self.on_unreadable(table_id, error)
            raise error from cause
