"""Stores until when each player wants to be away, and stops or restarts their clocks to match.

The sweep does the same for a game that starts meanwhile, and for a request that was cut short.
"""

from contextlib import suppress
from dataclasses import dataclass

import sqlalchemy as sa

from domain.store.application import Tables
from domain.store.unreadable import UnreadableTable
from projections.read_models.due import DueWork, Quota, due
from projections.read_models.listings import members
from projections.read_models.suspensions import not_suspended
from projections.sql import Sql
from service.application.accounts.owning import writing_for_player
from service.storage.schema import vacations
from workers.fair_shares import FairShares
from workers.table_tasks import CLOCK_TASKS_AT_ONCE, TIMEOUTS, once_a_table
from workers.tasks import Arguments, Task

_PUT = sa.text(
    "INSERT INTO vacations (player, until) VALUES (:player, :until)"
    " ON CONFLICT (player) DO UPDATE SET until = excluded.until"
)
_NOW = sa.bindparam("now", type_=sa.BigInteger)
_SEATS = (
    sa.select(members.c.table_id, members.c.player)
    .join(vacations, vacations.c.player == members.c.player)
    .where(not_suspended(members.c.table_id))
)
_AWAY = sa.select(vacations.c.player).where(vacations.c.until > _NOW).correlate(None)
_TO_STOP = _SEATS.where(
    # A subquery, or SQLite would read the members of every table ever played at each sweep.
    members.c.player.in_(_AWAY),
    members.c.status == "playing",
    members.c.vacation_left > 0,
    members.c.away_until < vacations.c.until,
)
_TO_RESTART = _SEATS.where(members.c.away_until > _NOW, members.c.away_until > vacations.c.until)
_TO_CHANGE = _TO_STOP.union_all(_TO_RESTART).subquery()


@dataclass(frozen=True)
class Vacations:
    sql: Sql
    caught_up: Sql
    tables: Tables

    def until(self, player: str) -> int:
        """Returns when the player means to be back, which is in the past unless they are away."""
        with self.sql.reading() as db:
            return db.scalar(sa.select(vacations.c.until).where(vacations.c.player == player)) or 0

    def set(self, player: str, until: int) -> None:
        with writing_for_player(self.sql) as db:
            db.execute(_PUT, {"player": player, "until": until})
        for table_id, _ in self._seats_to_change(_TO_CHANGE.c.player == player):
            with suppress(UnreadableTable):
                self._apply(table_id, player)

    def task(self, shares: FairShares) -> Task:
        select = DueWork(self.sql).selector(due.c.table_id.in_(sa.select(_TO_CHANGE.c.table_id)))

        def tables_due(quota: Quota) -> list[Arguments]:
            return once_a_table(select(quota, now=self.tables.now()))

        return shares.task("vacation", TIMEOUTS, self._apply_at, tables_due, CLOCK_TASKS_AT_ONCE)

    def _apply_at(self, table_id: str) -> None:
        for _, player in self._seats_to_change(_TO_CHANGE.c.table_id == table_id):
            self._apply(table_id, player)

    def _apply(self, table_id: str, player: str) -> None:
        self.tables.set_vacation(table_id, player, self.until(player))

    def _seats_to_change(self, which: sa.ColumnElement[bool]) -> list[tuple[str, str]]:
        """Lists the table and player of each such seat whose clock is yet to be stopped or restarted."""
        with self.caught_up.reading() as db:
            rows = db.execute(sa.select(_TO_CHANGE).where(which), {"now": self.tables.now()})
            return [(table_id, player) for table_id, player in rows]
