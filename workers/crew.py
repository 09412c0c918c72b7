"""Real Celery workers in threads of this process, one for each lane."""

import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Thread
from typing import Any

from celery.worker import WorkController

from workers.broker import celery_app
from workers.tasks import Lane, Task


@contextmanager
def working(broker_url: str, tasks: Sequence[Task]) -> Iterator[None]:
    """On the way out, tasks that have begun are finished. The rest are still due, and the next sweep finds them."""
    workers = [_worker(broker_url, tasks, lane) for lane in {task.lane for task in tasks}]
    # A pool's threads look a task up in the process's default app. Every lane's app has every task.
    workers[0].app.set_default()
    for worker in workers:
        Thread(target=worker.start, name=worker.hostname, daemon=True).start()
    try:
        yield
    finally:
        for worker in workers:
            if worker.pool:
                worker.pool.stop()


def _worker(broker_url: str, tasks: Sequence[Task], lane: Lane) -> Any:
    return WorkController(
        app=celery_app(broker_url, tasks, lane.poll_seconds),
        hostname=f"{lane.queue}@{socket.gethostname()}",
        queues=[lane.queue],
        pool="threads",
        concurrency=lane.threads,
        # Celery's event loop is one for the whole process, and these workers would fight over it.
        use_eventloop=False,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
