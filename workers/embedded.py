"""Runs Celery workers in threads of this process, one for each queue."""

import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

import structlog
from celery.worker import WorkController
from celery.worker.consumer import Consumer

from workers.broker import celery_app
from workers.tasks import Task, TaskQueue

_RECONNECT_SECONDS = 0.25

log = structlog.get_logger()


@contextmanager
def embedded_workers(broker_url: str, tasks: Sequence[Task]) -> Iterator[None]:
    """Runs the workers during the block. At its end, begun tasks finish, and the rest stay due for the next sweep."""
    stopping = Event()
    workers = [_Worker(broker_url, tasks, queue, stopping) for queue in {task.queue for task in tasks}]
    # A pool's threads look a task up in the process's default app. Every queue's app has every task.
    workers[0].app.set_default()
    for worker in workers:
        Thread(target=worker.start, name=worker.hostname, daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        for worker in workers:
            worker.pool.executor.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.pool.executor.shutdown()


class _Consumer(Consumer):
    def ensure_connected(self, conn: Any) -> Any:
        """Reconnects at a fixed interval. Celery's own method waits longer after each failure, up to 30 seconds."""
        logged = False

        def failed(error: Exception, interval: float) -> None:
            nonlocal logged
            if not logged:
                log.warning("broker_unreachable", cause=type(error).__name__, worker=self.hostname)
            logged = True

        pause = _RECONNECT_SECONDS
        conn.ensure_connection(failed, None, interval_start=pause, interval_step=pause, interval_max=pause)
        # Or kombu would try to hand its unacknowledged tasks back to a broker that has gone, and print that it failed.
        conn.default_channel.do_restore = False
        return conn


class _Worker(WorkController):
    app: Any
    hostname: str
    pool: Any

    def __init__(self, broker_url: str, tasks: Sequence[Task], queue: TaskQueue, stopping: Event) -> None:
        self._stopping = stopping
        super().__init__(
            app=celery_app(broker_url, tasks),
            hostname=f"{queue.name}@{socket.gethostname()}",
            queues=[queue.name],
            pool="threads",
            concurrency=queue.threads,
            consumer_cls=_Consumer,
            # Celery's event loop is one for the whole process, and these workers would fight over it.
            use_eventloop=False,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )

    def _process_task(self, request: Any) -> None:
        try:
            request.execute_using_pool(self.pool)
        except RuntimeError:
            # The pool refuses work once it is shut down, which the interpreter also does as it exits.
            if not self._stopping.wait(1):
                raise
