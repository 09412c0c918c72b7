"""Applies the log to projections in batches, and saves the position in the same transaction as each batch."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from threading import Lock
from typing import Protocol

import sqlalchemy as sa
import structlog
from eventsourcing.persistence import Notification
from sqlalchemy.schema import CreateIndex, CreateTable

from domain.disputes import DisputeRuled
from domain.store.application import Tables
from domain.store.events import TABLE_TOPIC, UNREADABLE, has_hash
from domain.store.repository import TableRepository
from domain.store.unreadable import UnreadableTable
from domain.table.aggregate import Table
from projections.read_models.suspensions import suspend, suspension_for
from projections.sql import Sql

BATCH_SIZE = 500
_UNSEATING = {TABLE_TOPIC + kind for kind in ("left", "declined", "assigned")}

log = structlog.get_logger()

positions = sa.Table(
    "positions",
    sa.MetaData(),
    sa.Column("follower", sa.Text, primary_key=True),
    sa.Column("position", sa.BigInteger, nullable=False),
    sa.Column("shape", sa.Text, nullable=False),
)
# The last event that a follower could not apply, of an unreadable table or of its disputes.
skipped_events = sa.table(
    "skipped_events",
    *(sa.column(name, sa.Text) for name in ("table_id", "follower", "aggregate")),
    sa.column("position", sa.BigInteger),
)


@dataclass(frozen=True)
class Batch:
    """A run of consecutive events. The lists are in the log's order, and give each item's notification id first."""

    tables: Sequence[tuple[int, Table]]
    """Each table that changed, as its last entry in the batch left it."""
    events: Sequence[tuple[int, object]]
    """The events of other aggregates."""
    positions: Mapping[tuple[str, int], int]
    """The notification id of every event in the batch, by its aggregate's id and its number."""
    departures: Sequence[tuple[int, str, Table]] = ()
    """Each player who left, declined or was removed from a waiting table, with the table as that entry left it."""
    unreadable: Sequence[tuple[int, str, UnreadableTable]] = ()
    """The id of each table that changed and cannot be loaded. It is in none of the other lists."""


class Projection(Protocol):
    metadata: sa.MetaData
    """The SQL tables that a rebuild drops and creates again."""

    def apply(self, db: sa.Connection, batch: Batch) -> None:
        """Applies a batch. What is stored must not depend on where the log was cut into batches."""


@dataclass(frozen=True)
class _CaughtUp:
    """An `Sql` that catches up with the log before it hands out each connection."""

    sql: Sql
    catch_up: Callable[[], None]

    def reading(self) -> AbstractContextManager[sa.Connection]:
        self.catch_up()
        return self.sql.reading()

    def writing(self) -> AbstractContextManager[sa.Connection]:
        self.catch_up()
        return self.sql.writing()


class Follower:
    """Keeps projections up to date. Many processes may follow under one name: just one applies each batch."""

    def __init__(self, name: str, sql: Sql, tables: Tables, projections: Sequence[Projection]) -> None:
        self.projections = projections
        self.caught_up: Sql = _CaughtUp(sql, self.catch_up)
        """The database for queries of these projections: each query sees every event that was stored before it."""
        self._name = name
        self._sql = sql
        self._tables = tables
        self._behind = TableRepository(tables.events)
        self._lock = Lock()
        self._own_row = positions.c.follower == name
        self._own_skips = skipped_events.c.follower == name
        self._select_position = sa.select(positions.c.position).where(self._own_row)

    def prepare(self) -> None:
        """Resets the projections if the stored tables are not the ones that this release declares."""
        with self._sql.reading() as db:
            if db.scalar(sa.select(positions.c.shape).where(self._own_row)) == self._shape():
                return
        self.reset()

    def reset(self) -> None:
        with self._sql.writing() as db:
            initial = {"position": 0, "shape": self._shape()}
            if not db.execute(positions.update().where(self._own_row).values(initial)).rowcount:
                db.execute(positions.insert().values(follower=self._name, **initial))
            db.execute(skipped_events.delete().where(self._own_skips))
            for projection in self.projections:
                projection.metadata.drop_all(db)
                projection.metadata.create_all(db)

    def position(self) -> int:
        with self._sql.reading() as db:
            return int(db.execute(self._select_position).scalar_one())

    def skip_to(self, position: int) -> None:
        """Moves the position forward without applying the events before it."""
        if self.position() < position:
            with self._sql.writing() as db:
                behind = positions.update().where(self._own_row, positions.c.position < position)
                db.execute(behind.values(position=position))

    def log_end(self) -> int:
        return self._tables.recorder.max_notification_id() or 0

    def catch_up(self) -> None:
        """Returns once everything stored before the call is applied."""
        end = self.log_end()
        while self.step(end) < end:
            pass

    def retry(self, table_id: str) -> None:
        """Applies what was skipped while a table could not be loaded."""
        own = self._own_skips & (skipped_events.c.table_id == table_id)
        with self._lock:
            with self._sql.reading() as db:
                skipped = sorted(db.scalars(sa.select(skipped_events.c.position).where(own)))
            if not skipped:
                return
            batch = self._batch([self._tables.recorder.select_notifications(at, 1)[0] for at in skipped])
            with self._sql.writing() as db:
                # The position's lock orders this with other processes' batches, which may have superseded it.
                db.execute(self._select_position.with_for_update())
                if db.execute(skipped_events.delete().where(own, skipped_events.c.position.in_(skipped))).rowcount:
                    self._apply(db, batch)

    def step(self, end: int) -> int:
        """Applies one batch, unless the position has reached `end`, and returns the position."""
        with self._lock:
            position = self.position()
            if position >= end:
                return position
            notifications = self._tables.recorder.select_notifications(position + 1, BATCH_SIZE)
            if not notifications:
                # The database was put back to an earlier copy after `end` was read.
                return end
            batch = self._batch(notifications)
            claim = positions.update().where(self._own_row, positions.c.position == position)
            with self._sql.writing() as db:
                if not db.execute(claim.values(position=notifications[-1].id)).rowcount:
                    return position
                self._apply(db, batch)
            return notifications[-1].id

    def _apply(self, db: sa.Connection, batch: Batch) -> None:
        for projection in self.projections:
            projection.apply(db, batch)
        self._record_skips(db, batch)

    def _record_skips(self, db: sa.Connection, batch: Batch) -> None:
        def replace(aggregates: Sequence[str], rows: Sequence[tuple[str, str, int]]) -> None:
            db.execute(skipped_events.delete().where(self._own_skips, skipped_events.c.aggregate.in_(aggregates)))
            for table_id, aggregate, position in rows:
                db.execute(skipped_events.insert().values([(table_id, self._name, aggregate, position)]))

        unreadable = [(table_id, table_id, position) for position, table_id, _ in batch.unreadable]
        replace([*(table.id for _, table in batch.tables), *(row[0] for row in unreadable)], unreadable)
        suspend(db, [suspension_for(table_id, error) for _, table_id, error in batch.unreadable])
        for position, event in batch.events:
            if (
                isinstance(event, DisputeRuled)
                and event.verdict != "dismissed"
                and db.scalar(self._is_skipped(event.table))
            ):
                replace([event.originator_id], [(event.table, event.originator_id, position)])

    def _is_skipped(self, table_id: str) -> sa.Select[bool]:
        return sa.select(sa.exists().where(self._own_skips, skipped_events.c.table_id == table_id))

    def _batch(self, notifications: Sequence[Notification]) -> Batch:
        by_table: dict[str, list[Notification]] = {}
        for stored in notifications:
            if stored.topic.startswith(TABLE_TOPIC):
                by_table.setdefault(str(stored.originator_id), []).append(stored)
        tables, departures, unreadable = [], [], []
        for table_id, rows in sorted(by_table.items(), key=lambda item: item[1][-1].id):
            try:
                left = [gone for stored in rows if stored.topic in _UNSEATING for gone in self._departures(stored)]
                tables.append((rows[-1].id, self._table_at(rows[-1])))
                departures += left
            except UnreadableTable as error:
                # One such table must not stop every other table's bots and clocks.
                log.error("table_unreadable", table=table_id, cause=error.code, exc_info=error.code == "internal")
                unreadable.append((rows[-1].id, table_id, error))
        others = [stored for stored in notifications if stored.originator_id not in by_table]
        return Batch(
            tables,
            [(stored.id, event) for stored in others if (event := self._event(stored))],
            {(str(stored.originator_id), stored.originator_version): stored.id for stored in notifications},
            departures,
            unreadable,
        )

    def _departures(self, stored: Notification) -> list[tuple[int, str, Table]]:
        before = self._behind.get(str(stored.originator_id), stored.originator_version - 1)
        table = self._table_at(stored)
        return [(stored.id, player, table) for player in before.members - table.members]

    def _event(self, stored: Notification) -> object:
        try:
            return self._tables.mapper.to_domain_event(stored)
        except UNREADABLE:
            log.error("event_damaged", position=stored.id)
            return None

    def _table_at(self, stored: Notification) -> Table:
        table_id = str(stored.originator_id)
        if (table := self._tables.table_repository.cached(table_id)) and has_hash(stored, table.hash):
            self._behind.cache(table)
            return table
        return self._behind.get(table_id, stored.originator_version)

    def _shape(self) -> str:
        """Hashes the projections' SQL schemas. A table that stores encoded values describes them in its `info`."""
        tables = [table for projection in self.projections for table in projection.metadata.sorted_tables]
        statements = [CreateTable(table) for table in tables] + [CreateIndex(i) for t in tables for i in t.indexes]
        return hashlib.sha256("".join(sorted(map(str, [*statements, *(t.info for t in tables)]))).encode()).hexdigest()


def replace_rows(db: sa.Connection, owner: sa.Column[str], batch: Batch, rows: Sequence[dict[str, object]]) -> None:
    """Replaces with `rows` all the rows whose `owner` column names one of the batch's tables."""
    db.execute(owner.table.delete().where(owner.in_([table.id for _, table in batch.tables])))
    if rows:
        db.execute(owner.table.insert(), rows)
