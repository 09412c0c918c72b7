"""The read model of due work: bot moves, timeouts and expiries. A task that the broker loses is found here again."""

from typing import Literal, NamedTuple

import sqlalchemy as sa

from domain.table.aggregate import Decision, Table
from domain.table.clocks import Outage
from domain.table.seating import expires_at
from projections.read_models.follower import Batch, replace_rows
from projections.read_models.suspensions import not_suspended
from projections.sql import Sql

Kind = Literal["bot", "think", "timeout", "expire"]

metadata = sa.MetaData()
due = sa.Table(
    "due",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("decision", sa.Integer, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("settled_to", sa.BigInteger, nullable=False),
    sa.Index("due_by_time", "kind", "at"),
    sa.Index("due_by_outage", "kind", "settled_to"),
)


class Due(NamedTuple):
    table_id: str
    seat: int
    decision: int
    kind: Kind
    at: int
    settled_to: int
    """No outage that ended by this moment is still owed to the decision."""


def due_at(table: Table) -> list[Due]:
    if table.status == "waiting":
        return [Due(table.id, 0, 0, "expire", expires_at(table), table.at)]
    return [_due(table, decision) for decision in table.decisions]


def _due(table: Table, decision: Decision) -> Due:
    if decision.deadline is not None:
        settled_to = max(decision.opened_at, table.extended_to)
        return Due(table.id, decision.seat, decision.id, "timeout", decision.deadline, settled_to)
    kind: Kind = "think" if table.seats[decision.seat].level == "strong" else "bot"
    return Due(table.id, decision.seat, decision.id, kind, decision.opened_at, 0)


class DueProjection:
    metadata = metadata

    def apply(self, db: sa.Connection, batch: Batch) -> None:
        replace_rows(db, due.c.table_id, batch, [work._asdict() for _, table in batch.tables for work in due_at(table)])


class DueWork:
    """Queries the due work."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def by(self, kind: Kind, moment: int | None, limit: int, settled_to: int = 0) -> list[Due]:
        """Lists the work that is due by `moment`, or all of it, the longest overdue first.

        It leaves out suspended tables, and decisions that are still owed an outage that ended at `settled_to`.
        """
        query = due.select().where(due.c.kind == kind, not_suspended(due.c.table_id)).order_by(due.c.at).limit(limit)
        query = query if moment is None else query.where(due.c.at <= moment)
        query = query.where(due.c.settled_to + 0 >= settled_to) if settled_to else query
        with self._sql.reading() as db:
            return [Due(*row) for row in db.execute(query)]

    def owed(self, outage: Outage, limit: int) -> set[str]:
        """Returns the tables with a deadline that this outage extends."""
        query = sa.select(due.c.table_id).where(due.c.kind == "timeout", due.c.settled_to < outage.end)
        query = query.where(not_suspended(due.c.table_id))
        # `+ 0` stops the planner from using the index of deadlines, in which nearly every row would match.
        with self._sql.reading() as db:
            return set(db.scalars(query.where(due.c.at + 0 > outage.start).limit(limit)))
