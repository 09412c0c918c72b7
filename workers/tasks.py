"""Declares background tasks.

A queued task may run late, twice or never. So each checks the database before it acts, and a sweep finds it again.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

Arguments = tuple[str | int, ...]
Send = Callable[[str, Arguments], None]
"""Queues the task of that name. It never blocks and never fails."""

FOUND_AT_ONCE = 1000


@dataclass(frozen=True)
class TaskQueue:
    """A Celery queue with threads of its own, so that one kind of work never waits behind another."""

    name: str
    threads: int


@dataclass(frozen=True)
class Task:
    name: str
    queue: TaskQueue
    run: Callable[..., object]
    due: Callable[[], Iterable[Arguments]]
    """Returns the arguments of the due runs to queue now, in order, and `FOUND_AT_ONCE` at most."""
