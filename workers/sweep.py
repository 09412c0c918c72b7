"""Finding due work in the database. Every worker sweeps, so none is needed more than another."""

from collections.abc import Sequence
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
        for follower in self.followers:
            follower.catch_up()
        for task in self.tasks:
            for arguments in task.due():
                self.send(task.name, arguments)
