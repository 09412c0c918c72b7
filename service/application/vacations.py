"""Stores until when each player wants to be away, and brings the clocks at their tables into line with that.

The sweep does the same for a game that starts meanwhile, and for a request that was cut short.
"""

from contextlib import suppress
from dataclasses import dataclass

import sqlalchemy as sa

from domain.store.application import Tables
from domain.store.unreadable import UnreadableTable
from projections.read_models.listings import members
from projections.read_models.suspensions import not_suspended
from projections.sql import Sql
from service.application.accounts.owning import writing_for_player
from service.storage.schema import vacations
from workers.table_tasks import TIMEOUTS
from workers.tasks import Arguments, Task

_APPLIED_AT_ONCE = 16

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
_TO_STOP = _SEATS.where(
    vacations.c.until > _NOW,
    members.c.status == "playing",
    members.c.vacation_left > 0,
    members.c.away_until < vacations.c.until,
)
_TO_RESTART = _SEATS.where(members.c.away_until > _NOW, members.c.away_until > vacations.c.until)
_OUT_OF_LINE = _TO_STOP.union_all(_TO_RESTART).subquery()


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
        own = sa.select(_OUT_OF_LINE.c.table_id).where(_OUT_OF_LINE.c.player == player)
        with self.caught_up.reading() as db:
            table_ids = list(db.scalars(own, {"now": self.tables.now()}))
        for table_id in table_ids:
            with suppress(UnreadableTable):
                self._apply(table_id, player)

    def task(self) -> Task:
        return Task("vacation", TIMEOUTS, self._apply, self._due)

    def _apply(self, table_id: str, player: str) -> None:
        self.tables.set_vacation(table_id, player, self.until(player))

    def _due(self) -> list[Arguments]:
        # In random order, so that tables whose task keeps failing cannot take every place.
        query = sa.select(_OUT_OF_LINE).order_by(sa.func.random()).limit(_APPLIED_AT_ONCE)
        with self.sql.reading() as db:
            return [tuple(row) for row in db.execute(query, {"now": self.tables.now()})]
