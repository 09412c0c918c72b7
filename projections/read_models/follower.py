"""Following the log by notification id, in batches, with the position saved in the same transaction."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Protocol

import sqlalchemy as sa
import structlog
from eventsourcing.persistence import Notification
from sqlalchemy.schema import CreateIndex, CreateTable

from domain.application import Tables
from domain.events import TABLE_TOPIC, UNREADABLE
from domain.replay import DamagedTable, Replayer
from domain.table import Table
from projections.sql import Sql

BATCH_SIZE = 500

log = structlog.get_logger()

positions = sa.Table(
    "positions",
    sa.MetaData(),
    sa.Column("follower", sa.Text, primary_key=True),
    sa.Column("position", sa.BigInteger, nullable=False),
    sa.Column("shape", sa.Text, nullable=False),
)


@dataclass(frozen=True)
class Batch:
    """A stretch of the log. Both lists are in the log's order, and give each item's notification id first."""

    tables: Sequence[tuple[int, Table]]
    """Each table that changed, as its last entry in the stretch left it."""
    events: Sequence[tuple[int, object]]
    """The events of other aggregates."""
    positions: Mapping[tuple[str, int], int]
    """The notification id of every event in the stretch, by its aggregate's id and its number."""


class Projection(Protocol):
    metadata: sa.MetaData
    """The tables that a rebuild makes anew."""

    def apply(self, db: sa.Connection, batch: Batch) -> None:
        """What is stored must not depend on where the log was cut into batches."""


class Follower:
    """Any number of processes may follow under one name: each batch is applied by just one of them."""

    def __init__(self, name: str, sql: Sql, tables: Tables, projections: Sequence[Projection]) -> None:
        self.projections = projections
        self._name = name
        self._sql = sql
        self._tables = tables
        self._behind = Replayer(tables.events)
        self._lock = Lock()
        self._own_row = positions.c.follower == name
        self._select_position = sa.select(positions.c.position).where(self._own_row)

    def prepare(self) -> None:
        """Starts afresh if the stored tables are not the ones that this release declares."""
        with self._sql.reading() as db:
            if db.scalar(sa.select(positions.c.shape).where(self._own_row)) == self._shape():
                return
        self.reset()

    def reset(self) -> None:
        with self._sql.writing() as db:
            afresh = {"position": 0, "shape": self._shape()}
            if not db.execute(positions.update().where(self._own_row).values(afresh)).rowcount:
                db.execute(positions.insert().values(follower=self._name, **afresh))
            for projection in self.projections:
                projection.metadata.drop_all(db)
                projection.metadata.create_all(db)

    def position(self) -> int:
        with self._sql.reading() as db:
            return int(db.execute(self._select_position).scalar_one())

    def skip_to(self, position: int) -> None:
        """Passes over the log up to here, unread."""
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

    def step(self, end: int) -> int:
        """Applies one batch, unless the position has reached `end`, and gives the position."""
        with self._lock:
            position = self.position()
            if position >= end:
                return position
            stretch = self._tables.recorder.select_notifications(position + 1, BATCH_SIZE)
            batch = self._batch(stretch)
            claim = positions.update().where(self._own_row, positions.c.position == position)
            with self._sql.writing() as db:
                if not db.execute(claim.values(position=stretch[-1].id)).rowcount:
                    return position
                for projection in self.projections:
                    projection.apply(db, batch)
            return stretch[-1].id

    def _batch(self, stretch: Sequence[Notification]) -> Batch:
        last = {stored.originator_id: stored for stored in stretch if stored.topic.startswith(TABLE_TOPIC)}
        tables = [(stored.id, self._table_at(stored)) for stored in sorted(last.values(), key=lambda stored: stored.id)]
        others = [stored for stored in stretch if stored.originator_id not in last]
        return Batch(
            [(position, table) for position, table in tables if table],
            [(stored.id, event) for stored in others if (event := self._event(stored))],
            {(str(stored.originator_id), stored.originator_version): stored.id for stored in stretch},
        )

    def _event(self, stored: Notification) -> object:
        try:
            return self._tables.mapper.to_domain_event(stored)
        except UNREADABLE:
            log.error("event_damaged", position=stored.id)
            return None

    def _table_at(self, stored: Notification) -> Table | None:
        table_id, n = str(stored.originator_id), stored.originator_version
        if (table := self._tables.replayer.kept(table_id)) and table.n == n:
            self._behind.keep(table)
            return table
        try:
            return self._behind.get(table_id, n)
        except DamagedTable:
            # One damaged table must not stop every other table's bots and clocks.
            log.error("table_damaged", table=table_id, n=n)
            return None

    def _shape(self) -> str:
        """A table that stores encoded values describes them in its `info`."""
        tables = [table for projection in self.projections for table in projection.metadata.sorted_tables]
        statements = [CreateTable(table) for table in tables] + [CreateIndex(i) for t in tables for i in t.indexes]
        return hashlib.sha256("".join(sorted(map(str, [*statements, *(t.info for t in tables)]))).encode()).hexdigest()


def replace_rows(db: sa.Connection, owner: sa.Column[str], batch: Batch, rows: Sequence[dict[str, object]]) -> None:
    """Puts `rows` in place of all those whose `owner` column names one of the batch's tables."""
    db.execute(owner.table.delete().where(owner.in_([table.id for _, table in batch.tables])))
    if rows:
        db.execute(owner.table.insert(), rows)
