"""Celery: the app, and the way that tasks reach its broker."""

from collections.abc import Sequence
from contextlib import suppress
from queue import Full, Queue
from threading import Lock

import structlog
from cachetools import TTLCache
from celery import Celery
from kombu.exceptions import OperationalError

from workers.tasks import Arguments, Task

IN_PROCESS = "memory://localhost/"
# A task that is still due after this long was lost, with the broker or with a worker.
RESEND_SECONDS = 5
_UNSENT_AT_MOST = 20_000

log = structlog.get_logger()


def celery_app(broker_url: str, tasks: Sequence[Task], poll_seconds: float = 1.0) -> Celery:
    app = Celery("kifu", set_as_current=False, fixups=[])
    in_process = {"polling_interval": poll_seconds}
    over_a_network = {"socket_connect_timeout": 2, "socket_timeout": 5, "max_retries": 0}
    app.conf.update(
        broker_read_url=broker_url,
        broker_write_url=broker_url,
        broker_transport_options=in_process if broker_url == IN_PROCESS else over_a_network,
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        task_ignore_result=True,
        task_publish_retry=False,
        # With any limit, a worker's threads stand idle until its next poll lets it acknowledge and fetch again.
        worker_prefetch_multiplier=0,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
    )
    for task in tasks:
        _register(app, task)
    return app


def _register(app: Celery, task: Task) -> None:
    @app.task(name=f"kifu.{task.name}", queue=task.lane.queue, shared=False)
    def run(*arguments: str | int) -> None:
        task.run(*arguments)


class Outbox:
    """Publishes from a thread of its own, so that a slow or absent broker never holds up a move."""

    def __init__(self) -> None:
        self._unsent: Queue[tuple[str, Arguments] | None] = Queue(_UNSENT_AT_MOST)
        self._recent: TTLCache[tuple[str, Arguments], bool] = TTLCache(_UNSENT_AT_MOST, RESEND_SECONDS)
        self._lock = Lock()
        self._closed = False

    def send(self, name: str, arguments: Arguments) -> None:
        with self._lock:
            if (name, arguments) in self._recent:
                return
            self._recent[name, arguments] = True
        with suppress(Full):
            self._unsent.put_nowait((name, arguments))

    def publish_until_closed(self, app: Celery) -> None:
        reachable = True
        while (unsent := self._unsent.get()) and not self._closed:
            try:
                app.tasks[f"kifu.{unsent[0]}"].apply_async(unsent[1])
                reachable = True
            except (OperationalError, OSError) as error:
                if reachable:
                    log.warning("broker_unreachable", cause=type(error).__name__)
                reachable = False

    def close(self) -> None:
        self._closed = True
        with suppress(Full):
            self._unsent.put_nowait(None)
