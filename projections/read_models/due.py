"""The read model of due work: bot moves, timeouts and expiries. A task that the broker loses is found here again."""

from collections.abc import Callable, Collection
from functools import partial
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
    sa.Column("owner", sa.Text, nullable=False),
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
    owner: str


class Quota(NamedTuple):
    """How much due work to select. Each owner's oldest comes first, then each owner's second, and so on."""

    shared: int
    """Work beyond each owner's oldest is selected only while there is less than this in all."""
    most: int
    failed: Collection[str] = ()
    """Tables whose work comes last among their owner's, so that work which keeps failing blocks no other."""


def owner_of(table: Table) -> str:
    """Returns the player whose share of the workers a table's work uses.

    That is someone who chose to play there: the creator or else the first who still plays, or the last to have left.
    So nobody can use up a share by inviting its owner, or by joining and abandoning the tables that they host.
    """
    creator = table.opened.creator
    if playing := [seat.player for seat in table.seats if seat.player and not seat.departure]:
        return creator if creator in playing else playing[0]
    departures = [(seat.departure.n, seat.player) for seat in table.seats if seat.player and seat.departure]
    return max(departures)[1] if departures else creator


def kind_of(table: Table, decision: Decision) -> Kind:
    if decision.deadline is not None:
        return "timeout"
    return "think" if table.seats[decision.seat].level == "strong" else "bot"


def due_at(table: Table) -> list[Due]:
    if table.sit_by:
        settled_to = max(table.seating_from, table.extended_to)
        return [Due(table.id, 0, 0, "timeout", table.sit_by, settled_to, table.opened.creator)]
    if table.status == "waiting":
        return [Due(table.id, 0, 0, "expire", expires_at(table), table.at, table.opened.creator)]
    return [_due(table, decision) for decision in table.decisions]


def _due(table: Table, decision: Decision) -> Due:
    at, settled_to = decision.opened_at, 0
    if decision.deadline is not None:
        at, settled_to = decision.deadline, max(decision.opened_at, table.extended_to)
    return Due(table.id, decision.seat, decision.id, kind_of(table, decision), at, settled_to, owner_of(table))


class DueProjection:
    metadata = metadata

    def apply(self, db: sa.Connection, batch: Batch) -> None:
        replace_rows(db, due.c.table_id, batch, [work._asdict() for _, table in batch.tables for work in due_at(table)])


def _by_turns(*conditions: sa.ColumnElement[bool]) -> sa.Select[str, int, int, int]:
    """Builds the query for a `Quota` of the matching work. It leaves out suspended tables."""
    has_failed = due.c.table_id.in_(sa.bindparam("failed", expanding=True))
    order = has_failed, due.c.at, due.c.table_id, due.c.seat
    turn = sa.func.row_number().over(partition_by=due.c.owner, order_by=order).label("turn")
    work = sa.select(due.c.table_id, due.c.seat, due.c.decision, due.c.at, turn)
    ranked = work.where(*conditions, not_suspended(due.c.table_id)).subquery()
    query = sa.select(ranked.c.table_id, ranked.c.seat, ranked.c.decision, ranked.c.turn)
    query = query.where(ranked.c.turn <= sa.bindparam("shared"))
    return query.order_by(ranked.c.turn, ranked.c.at, ranked.c.table_id, ranked.c.seat).limit(sa.bindparam("most"))


_OF_KIND = due.c.kind == sa.bindparam("kind")
_ALL = _by_turns(_OF_KIND)
# `+ 0` stops the planner from using that column's index, in which nearly every row would match.
_OVERDUE = _by_turns(_OF_KIND, due.c.at <= sa.bindparam("moment"), due.c.settled_to + 0 >= sa.bindparam("settled"))
_OWED = _by_turns(_OF_KIND, due.c.settled_to < sa.bindparam("end"), due.c.at + 0 > sa.bindparam("start"))

Selected = tuple[str, int, int]
"""A table's id, a seat and its decision."""


class DueWork:
    """Queries the due work. Every query leaves out suspended tables."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def by(self, kind: Kind, moment: int, limit: int) -> list[Due]:
        """Lists the work that is due by `moment`, the longest overdue first."""
        query = due.select().where(due.c.kind == kind, due.c.at <= moment, not_suspended(due.c.table_id))
        with self._sql.reading() as db:
            return [Due(*row) for row in db.execute(query.order_by(due.c.at).limit(limit))]

    def bot_moves(self, kind: Kind, quota: Quota) -> list[Selected]:
        return self._select(_ALL, quota, kind=kind)

    def overdue(self, kind: Kind, moment: int, settled_to: int, quota: Quota) -> list[Selected]:
        """Selects work that is due by `moment`, unless it is still owed an outage that ended at `settled_to`."""
        return self._select(_OVERDUE, quota, kind=kind, moment=moment, settled=settled_to)

    def owed(self, outage: Outage, quota: Quota) -> list[Selected]:
        """Selects decisions with a deadline that this outage extends."""
        return self._select(_OWED, quota, kind="timeout", start=outage.start, end=outage.end)

    def selector(self, *conditions: sa.ColumnElement[bool]) -> Callable[..., list[Selected]]:
        """Returns a function that selects a `Quota` of the matching work. Its keywords bind the conditions' values."""
        return partial(self._select, _by_turns(*conditions))

    def _select(self, query: sa.Select[str, int, int, int], quota: Quota, **values: str | int) -> list[Selected]:
        with self._sql.reading() as db:
            rows = db.execute(query, {**values, **quota._asdict(), "failed": list(quota.failed)}).all()
        return [
            (table_id, seat, decision)
            for place, (table_id, seat, decision, turn) in enumerate(rows)
            if turn == 1 or place < quota.shared
        ]
