"""The tables' background tasks: bots' moves, timeouts, extensions after an outage, and expiry.

A queue is first in, first out, so it is kept short: only the oldest few due tasks of each player are sent, and the end
of one has the next selected. A player with a thousand tables then delays another by a few tasks, not by a thousand.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from threading import Lock

from cachetools import LRUCache

from domain.store.application import Tables
from domain.table.aggregate import Table
from domain.table.clocks import Uptime
from projections.read_models.due import DueWork, Kind, Quota, kind_of
from workers.bots.runner import BotRunner
from workers.tasks import FOUND_AT_ONCE, Arguments, Task, TaskQueue

TIMEOUTS = TaskQueue("timeouts", threads=2)
BOTS = TaskQueue("bots", threads=8)

# How many tasks of a kind are on their way at once, unless more players than that have one due.
QUICK_MOVES_AT_ONCE = 8
CLOCK_TASKS_AT_ONCE = 16

_USUAL_SEARCH_SECONDS = 0.15
_FAILED_TABLES_REMEMBERED = 1000


@dataclass(frozen=True)
class TableTasks:
    tables: Tables
    due: DueWork
    uptime: Callable[[], Uptime]
    bots: BotRunner
    thinkers: int
    request_sweep: Callable[[str], None]
    """Has the due tasks of that name selected at once. It never blocks."""
    _failed: LRUCache[str, bool] = field(default_factory=lambda: LRUCache(_FAILED_TABLES_REMEMBERED), init=False)
    _lock: Lock = field(default_factory=Lock, init=False)

    def all(self) -> list[Task]:
        thinking = TaskQueue("thinking", threads=self.thinkers)
        play = partial(self.bots.play, self.tables)
        return [
            self._task("bot", BOTS, play, partial(self._bot_moves, "bot", QUICK_MOVES_AT_ONCE)),
            self._task("think", thinking, play, partial(self._bot_moves, "think", self._searches_at_once())),
            self._task("extend", TIMEOUTS, self.tables.extend, self._owed_time),
            self._task("timeout", TIMEOUTS, self.time_out, lambda: self._overdue("timeout")),
            self._task("expire", TIMEOUTS, self.tables.expire, lambda: [due[:1] for due in self._overdue("expire")]),
        ]

    def time_out(self, table_id: str, seat: int, decision: int) -> None:
        self.tables.time_out(table_id, seat, decision, self.bots.stand_in)

    def notice_bot_moves(self, table: Table) -> None:
        """Requests a sweep for the bot moves that a write has made due, so that they do not wait for the next one."""
        for decision in table.decisions:
            if decision.deadline is None:
                self.request_sweep(kind_of(table, decision))

    def _task(
        self, name: str, queue: TaskQueue, run: Callable[..., object], due: Callable[[], list[Arguments]]
    ) -> Task:
        def run_and_select_next(table_id: str, *arguments: int) -> None:
            try:
                run(table_id, *arguments)
            except Exception:
                with self._lock:
                    self._failed[table_id] = True
                raise
            else:
                with self._lock:
                    self._failed.pop(table_id, None)
            finally:
                self.request_sweep(name)

        return Task(name, queue, run_and_select_next, due)

    def _searches_at_once(self) -> int:
        """Enough to keep the pool's processes busy while other moves wait out the pace. More would only queue."""
        for_each_process = 1 + math.ceil(self.bots.pace_seconds / _USUAL_SEARCH_SECONDS)
        return min(self.thinkers, self.bots.pool.size * for_each_process)

    def _quota(self, shared: int) -> Quota:
        with self._lock:
            return Quota(shared, FOUND_AT_ONCE, list(self._failed))

    def _bot_moves(self, kind: Kind, at_once: int) -> list[Arguments]:
        return [*self.due.bot_moves(kind, self._quota(at_once))]

    def _overdue(self, kind: Kind) -> list[Arguments]:
        uptime, now = self.uptime(), self.tables.now()
        step, quota = uptime.pending_step(now), self._quota(CLOCK_TASKS_AT_ONCE)
        return [*self.due.overdue(kind, uptime.proven_until(now), step.end if step else 0, quota)]

    def _owed_time(self) -> list[Arguments]:
        uptime = self.uptime()
        if not uptime.outages or uptime.pending_step(self.tables.now()):
            return []
        # An earlier outage that is still owed is given back with this one, or by the timeout that it would cause.
        owed = self.due.owed(uptime.outages[-1], self._quota(CLOCK_TASKS_AT_ONCE))
        return list(dict.fromkeys(due[:1] for due in owed))
