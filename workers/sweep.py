"""Finds due work in the database and queues it. Every worker sweeps, so any one of them can stop."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from projections.read_models.follower import Follower
from workers.tasks import Send, Task

SWEEP_SECONDS = 0.25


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
