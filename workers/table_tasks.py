"""The tables' background tasks: bots' moves, timeouts, extensions after an outage, and expiry."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from domain.store.application import Tables
from domain.table.aggregate import Table
from domain.table.clocks import Uptime
from projections.read_models.due import DueWork, Kind, Quota, Selected, kind_of
from workers.bots.runner import BotRunner
from workers.fair_shares import FairShares
from workers.tasks import Arguments, Task, TaskQueue

TIMEOUTS = TaskQueue("timeouts", threads=2)
BOTS = TaskQueue("bots", threads=8)

QUICK_MOVES_AT_ONCE = 8
CLOCK_TASKS_AT_ONCE = 16

_USUAL_SEARCH_SECONDS = 0.15


@dataclass(frozen=True)
class TableTasks:
    tables: Tables
    due: DueWork
    uptime: Callable[[], Uptime]
    bots: BotRunner
    thinkers: int
    shares: FairShares

    def all(self) -> list[Task]:
        task, thinking = self.shares.task, TaskQueue("thinking", threads=self.thinkers)
        play = partial(self.bots.play, self.tables)
        return [
            task("bot", BOTS, play, partial(self.due.bot_moves, "bot"), QUICK_MOVES_AT_ONCE),
            task("think", thinking, play, partial(self.due.bot_moves, "think"), self._searches_at_once()),
            task("extend", TIMEOUTS, self.tables.extend, self._owed_time, CLOCK_TASKS_AT_ONCE),
            task("timeout", TIMEOUTS, self._time_out, partial(self._overdue, "timeout"), CLOCK_TASKS_AT_ONCE),
            task("expire", TIMEOUTS, self.tables.expire, self._expired, CLOCK_TASKS_AT_ONCE),
        ]

    def notice_bot_moves(self, table: Table) -> None:
        """Requests a sweep for the bot moves that a write has made due, so that they do not wait for the next one."""
        for decision in table.decisions:
            if decision.deadline is None:
                self.shares.request_sweep(kind_of(table, decision))

    def _time_out(self, table_id: str, seat: int, decision: int) -> None:
        self.tables.time_out(table_id, seat, decision, self.bots.stand_in)

    def _searches_at_once(self) -> int:
        """Enough to keep the pool's processes busy while other moves wait out the pace. More would only queue."""
        for_each_process = 1 + math.ceil(self.bots.pace_seconds / _USUAL_SEARCH_SECONDS)
        return min(self.thinkers, self.bots.pool.size * for_each_process)

    def _overdue(self, kind: Kind, quota: Quota) -> list[Selected]:
        uptime, now = self.uptime(), self.tables.now()
        step = uptime.pending_step(now)
        return self.due.overdue(kind, uptime.proven_until(now), step.end if step else 0, quota)

    def _expired(self, quota: Quota) -> list[Arguments]:
        return once_a_table(self._overdue("expire", quota))

    def _owed_time(self, quota: Quota) -> list[Arguments]:
        uptime = self.uptime()
        if not uptime.outages or uptime.pending_step(self.tables.now()):
            return []
        # An earlier outage that is still owed is given back with this one, or by the timeout that it would cause.
        return once_a_table(self.due.owed(uptime.outages[-1], quota))


def once_a_table(selected: Iterable[Selected]) -> list[Arguments]:
    """Returns the arguments of a task that takes only a table's id, in the order of the selected work."""
    return list(dict.fromkeys((table_id,) for table_id, _, _ in selected))
