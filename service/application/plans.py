"""Stores plans, and has the sweep play any that a move in another process did not know of yet."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

import msgspec
import sqlalchemy as sa

from domain.scheduling import offload
from domain.store.application import Tables
from domain.table.aggregate import Table
from domain.table.entries import AnyPlan, Plan
from kifu import AnyGame
from projections.read_models.due import DueWork, due
from projections.sql import Sql
from service.application.accounts.cache import LookupCache
from service.application.accounts.owning import writing_for_player
from service.storage.schema import plans
from workers.fair_shares import FairShares
from workers.table_tasks import CLOCK_TASKS_AT_ONCE, TIMEOUTS
from workers.tasks import Task

_WITH_PLANS = sa.select(plans.c.table_id).where(plans.c.table_id.in_(sa.bindparam("ids", expanding=True)))
_AT_TABLE = sa.select(plans.c.seat, plans.c.plan).where(plans.c.table_id == sa.bindparam("id"))
_PUT = sa.text(
    "INSERT INTO plans (table_id, seat, player, plan, tried) VALUES (:id, :seat, :player, :plan, 0)"
    " ON CONFLICT (table_id, seat) DO UPDATE SET plan = excluded.plan, tried = 0"
)
_UNTRIED = (
    # Implied by the next line, but without it SQLite reads the due work of every table at each sweep.
    due.c.table_id.in_(sa.select(plans.alias().c.table_id)),
    (due.c.table_id == plans.c.table_id) & (due.c.seat == plans.c.seat),
    due.c.decision != plans.c.tried,
)


class StoredPlans:
    """Caches only which tables have no plan, so most moves need no read and a withdrawn plan is never played."""

    def __init__(self, sql: Sql, monotonic: Callable[[], int]) -> None:
        self._sql = sql
        self._has_plans = LookupCache(self._stored_has_plans, monotonic)

    def at(self, table: Table) -> Mapping[int, AnyPlan]:
        return self.read(table) if self._has_plans.get([table.id])[table.id] else {}

    def read(self, table: Table) -> Mapping[int, AnyPlan]:
        """Returns a table's plans by seat, bypassing the cache."""
        return offload(partial(self._stored, table))

    def put(self, table: Table, seat: int, plan: AnyPlan | None) -> None:
        with writing_for_player(self._sql) as db:
            if plan is None:
                db.execute(plans.delete().where(plans.c.table_id == table.id, plans.c.seat == seat))
            else:
                row = {"id": table.id, "seat": seat, "player": table.seats[seat].player, "plan": _encoded(plan)}
                db.execute(_PUT, row)
        self._has_plans.clear()

    def _stored(self, table: Table) -> dict[int, AnyPlan]:
        with self._sql.reading() as db:
            return {seat: _decoder(table.game).decode(plan) for seat, plan in db.execute(_AT_TABLE, {"id": table.id})}

    def _stored_has_plans(self, ids: list[str]) -> dict[str, bool]:
        with self._sql.reading() as db:
            return dict.fromkeys(ids, False) | dict.fromkeys(db.scalars(_WITH_PLANS, {"ids": ids}), True)


def plan_task(sql: Sql, tables: Tables, shares: FairShares) -> Task:
    def try_plan(table_id: str, seat: int, decision: int) -> None:
        """Plays the table's plans, and notes that this seat's plan need not be tried on this decision again."""
        if plan := tables.follow_plans(table_id).get(seat):
            unchanged = (plans.c.table_id == table_id) & (plans.c.seat == seat) & (plans.c.plan == _encoded(plan))
            with sql.writing() as db:
                db.execute(plans.update().where(unchanged).values(tried=decision))

    return shares.task("plan", TIMEOUTS, try_plan, DueWork(sql).selector(*_UNTRIED), CLOCK_TASKS_AT_ONCE)


def _encoded(plan: AnyPlan) -> str:
    return msgspec.json.encode(plan).decode()


@cache
def _decoder(game: AnyGame) -> msgspec.json.Decoder[AnyPlan]:
    generic: Any = Plan
    return msgspec.json.Decoder(generic[game.actions])
