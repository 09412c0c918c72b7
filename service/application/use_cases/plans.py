"""Setting, reading and withdrawing one's own plan at a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from domain.store.application import Tables
from domain.table.aggregate import Table
from domain.table.plans import is_in_force, steps_left
from domain.table.play import seat_of
from service.application import limits
from service.application.access import TableAccess
from service.application.accounts.callers import Bearer
from service.application.limits import Limits
from service.application.plans import StoredPlans


class PlanView(Struct, frozen=True):
    """`steps` are those that are still to be played. With no plan there are none, and `forced` is false."""

    steps: tuple[tuple[Any, ...], ...]
    forced: bool


@dataclass(frozen=True)
class PlanService:
    tables: Tables
    access: TableAccess
    plans: StoredPlans
    limits: Limits

    def set(
        self,
        caller: Bearer,
        table_id: str,
        steps: Sequence[Sequence[object]],
        forced: bool,
        seen: int | None = None,
        signed: object = None,
    ) -> PlanView:
        table = self.access.table(caller, table_id)
        self.limits.spend(limits.PLANS, caller.player)
        if seen is None and signed is None:
            # Fixed here, or a command that is run again could start the steps over after the first was played.
            seen = table.n
        return self._view(self.tables.set_plan(table_id, caller.player, steps, forced, seen, signed), caller)

    def get(self, caller: Bearer, table_id: str) -> PlanView:
        return self._view(self.access.table(caller, table_id), caller)

    def withdraw(self, caller: Bearer, table_id: str) -> PlanView:
        self.access.table(caller, table_id)
        return self._view(self.tables.withdraw_plan(table_id, caller.player), caller)

    def _view(self, table: Table, caller: Bearer) -> PlanView:
        seat = seat_of(table, caller.player)
        plan = self.plans.read(table).get(seat)
        if plan is None or not is_in_force(table, seat, plan):
            return PlanView((), False)
        return PlanView(steps_left(table, seat, plan), plan.forced)
