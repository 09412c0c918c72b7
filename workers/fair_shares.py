"""Shares the workers among players.

A queue is first in, first out, so it is kept short: only the oldest few due tasks of each player are sent, and the end
of one has the next selected. A player with a thousand tables then delays another by a few tasks, not by a thousand.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache

from projections.read_models.due import Quota
from workers.tasks import FOUND_AT_ONCE, Arguments, Task, TaskQueue

_FAILED_TABLES_REMEMBERED = 1000


@dataclass(frozen=True)
class FairShares:
    request_sweep: Callable[[str], None]
    """Has the due tasks of that name selected at once. It never blocks."""

    def task(
        self,
        name: str,
        queue: TaskQueue,
        run: Callable[..., object],
        select: Callable[[Quota], Iterable[Arguments]],
        at_once: int,
    ) -> Task:
        """Declares a task whose first argument is a table's id. A table at which it fails is selected last.

        `at_once` of them are on their way at a time, unless more players than that have one due.
        """
        failed: LRUCache[str, bool] = LRUCache(_FAILED_TABLES_REMEMBERED)
        lock = Lock()

        def run_and_select_next(table_id: str, *arguments: int) -> None:
            try:
                run(table_id, *arguments)
            except Exception:
                with lock:
                    failed[table_id] = True
                raise
            else:
                with lock:
                    failed.pop(table_id, None)
            finally:
                self.request_sweep(name)

        def due() -> Iterable[Arguments]:
            with lock:
                quota = Quota(at_once, FOUND_AT_ONCE, list(failed))
            return select(quota)

        return Task(name, queue, run_and_select_next, due)
