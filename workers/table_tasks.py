"""The tables' background tasks: bots' moves, timeouts, extensions after an outage, and expiry."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from domain.store.application import Tables
from domain.table.aggregate import Table
from domain.table.clocks import Uptime
from projections.read_models.due import DueWork, Kind, due_at
from workers.bots.runner import BotRunner
from workers.tasks import FOUND_AT_ONCE, Arguments, Send, Task, TaskQueue

TIMEOUTS = TaskQueue("timeouts", threads=2)
BOTS = TaskQueue("bots", threads=8)


@dataclass(frozen=True)
class TableTasks:
    tables: Tables
    due: DueWork
    uptime: Callable[[], Uptime]
    bots: BotRunner
    thinkers: int

    def all(self) -> list[Task]:
        thinking = TaskQueue("thinking", threads=self.thinkers)
        play = partial(self.bots.play, self.tables)
        return [
            Task("bot", BOTS, play, lambda: self._bot_moves("bot")),
            Task("think", thinking, play, lambda: self._bot_moves("think")),
            Task("extend", TIMEOUTS, self.tables.extend, self._owed_time),
            Task("timeout", TIMEOUTS, self.time_out, lambda: self._overdue("timeout")),
            Task("expire", TIMEOUTS, self.tables.expire, lambda: [due[:1] for due in self._overdue("expire")]),
        ]

    def time_out(self, table_id: str, seat: int, decision: int) -> None:
        self.tables.time_out(table_id, seat, decision, self.bots.stand_in)

    def _bot_moves(self, kind: Kind) -> list[Arguments]:
        return [due[:3] for due in self.due.by(kind, None, FOUND_AT_ONCE)]

    def _overdue(self, kind: Kind) -> list[Arguments]:
        uptime, now = self.uptime(), self.tables.now()
        step = uptime.pending_step(now)
        return [due[:3] for due in self.due.by(kind, uptime.proven_until(now), FOUND_AT_ONCE, step.end if step else 0)]

    def _owed_time(self) -> list[Arguments]:
        uptime = self.uptime()
        if not uptime.outages or uptime.pending_step(self.tables.now()):
            return []
        # An earlier outage that is still owed is given back with this one, or by the timeout that it would cause.
        return [(table_id,) for table_id in self.due.owed(uptime.outages[-1], FOUND_AT_ONCE)]


class BotMoveDispatcher:
    """Queues the bot moves that a write has made due, so that a bot need not wait for the next sweep."""

    def __init__(self) -> None:
        self._send: Send | None = None

    def connect(self, send: Send) -> None:
        """Starts dispatching. A process that can reach no worker never calls this, and leaves the moves to a sweep."""
        self._send = send

    def dispatch(self, table: Table) -> None:
        if self._send is None:
            return
        for due in due_at(table):
            if due.kind in ("bot", "think"):
                self._send(due.kind, (due.table_id, due.seat, due.decision))
