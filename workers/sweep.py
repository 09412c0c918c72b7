"""Finds due work in the database and queues it. Every worker sweeps, so any one of them can stop."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from threading import Condition

from projections.read_models.follower import Follower
from workers.tasks import Send, Task

SWEEP_SECONDS = 0.25
# Requested sweeps take this share of a core at most, however many are requested and however much is due.
_CORE_SHARE = 0.3


@dataclass(frozen=True)
class Sweep:
    followers: Sequence[Follower]
    tasks: Sequence[Task]
    send: Send

    def __call__(self) -> None:
        """Catches each follower up once, and then queues every task that is due.

        A failure is raised only after all the steps have run, so that a fault in webhooks, say, delays no timeout.
        """
        with ExitStack() as steps:
            for task in reversed(self.tasks):
                steps.callback(self._send_due, task)
            for follower in reversed(self.followers):
                steps.callback(follower.catch_up)

    def _send_due(self, task: Task) -> None:
        for arguments in task.due():
            self.send(task.name, arguments)


class SweepRequests:
    """The names of the tasks that should not wait for the next regular sweep. One sweep serves many requests."""

    def __init__(self) -> None:
        self._names: set[str] = set()
        self._changed = Condition()
        self._closed = False

    def add(self, name: str) -> None:
        """Never blocks. A process that can reach no worker serves no request, and leaves the task to a worker."""
        with self._changed:
            self._names.add(name)
            self._changed.notify()

    def serve_until_closed(self, sweep: Sweep) -> None:
        while names := self._take():
            began = time.thread_time()
            replace(sweep, tasks=[task for task in sweep.tasks if task.name in names])()
            time.sleep(min(SWEEP_SECONDS, (time.thread_time() - began) * (1 / _CORE_SHARE - 1)))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _take(self) -> set[str]:
        with self._changed:
            self._changed.wait_for(lambda: self._names or self._closed)
            names, self._names = self._names, set()
            return set() if self._closed else names
