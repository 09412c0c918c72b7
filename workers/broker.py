"""Builds the Celery app, and publishes tasks to its broker."""

import ssl
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, Full, Queue
from threading import Lock

import structlog
from cachetools import TTLCache
from celery import Celery

from workers.tasks import Arguments, Task

IN_PROCESS = "memory://localhost/"
# A task that is still due after this long was lost, with the broker or with a worker.
RESEND_SECONDS = 5
_ASK_REDIS_AGAIN_SECONDS = 1
_UNSENT_AT_MOST = 20_000
_REDIS_TIMEOUTS = {"socket_connect_timeout": 2, "socket_timeout": 5}

log = structlog.get_logger()


class Claims:
    """Records which tasks are queued. This one does nothing: an in-process broker's one publisher already knows."""

    def take(self, name: str, arguments: Arguments) -> bool:
        return True

    def release(self, name: str, arguments: Arguments) -> None:
        pass


class _SharedClaims(Claims):
    """Keeps claims in Redis, so a task that several sweeps find is queued once. Redis loses a claim with its task."""

    def __init__(self, broker_url: str) -> None:
        import redis

        self._redis = redis.Redis.from_url(broker_url, **_REDIS_TIMEOUTS)
        self._unreachable = redis.RedisError

    def take(self, name: str, arguments: Arguments) -> bool:
        return bool(self._redis.set(_claim(name, arguments), "", nx=True, ex=RESEND_SECONDS))

    def release(self, name: str, arguments: Arguments) -> None:
        with suppress(self._unreachable):
            self._redis.delete(_claim(name, arguments))


def _claim(name: str, arguments: Arguments) -> str:
    return ":".join(["kifu.sent", name, *map(str, arguments)])


def _claims(broker_url: str) -> Claims:
    return Claims() if broker_url == IN_PROCESS else _SharedClaims(broker_url)


def celery_app(broker_url: str, tasks: Sequence[Task]) -> Celery:
    app = Celery("kifu", set_as_current=False, fixups=[])
    # The sweep finds a lost task again, so Redis need not keep a copy of each until it is acknowledged.
    over_a_network = {**_REDIS_TIMEOUTS, "max_retries": 0, "ack_emulation": False, "health_check_interval": 5}
    app.conf.update(
        broker_read_url=broker_url,
        broker_write_url=broker_url,
        broker_transport="workers.in_process:Transport" if broker_url == IN_PROCESS else None,
        broker_transport_options={} if broker_url == IN_PROCESS else over_a_network,
        # Left to itself, kombu accepts any certificate.
        broker_use_ssl={"ssl_cert_reqs": ssl.CERT_REQUIRED} if broker_url.startswith("rediss:") else None,
        broker_connection_retry_on_startup=True,
        broker_channel_error_retry=True,
        task_ignore_result=True,
        task_publish_retry=False,
        task_routes={f"kifu.{task.name}": {"queue": task.queue.name} for task in tasks},
        worker_cancel_long_running_tasks_on_connection_loss=True,
        worker_enable_prefetch_count_reduction=False,
        # With any limit, a worker's threads stand idle until its next poll lets it acknowledge and fetch again.
        worker_prefetch_multiplier=0,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
    )
    claims = _claims(broker_url)
    for task in tasks:
        _register(app, task, claims)
    return app


def _register(app: Celery, task: Task, claims: Claims) -> None:
    running: dict[Arguments, object] = {}

    @app.task(name=f"kifu.{task.name}", shared=False)
    def run(*arguments: str | int) -> None:
        # A task that outlasts `RESEND_SECONDS` is sent again, and its copies would take up every thread.
        if running.setdefault(arguments, this_run := object()) is not this_run:
            return
        try:
            task.run(*arguments)
        finally:
            del running[arguments]
        # A timeout does nothing on a machine whose clock is behind the sweep's, and is then due again at once.
        claims.release(task.name, arguments)


class TaskPublisher:
    """Publishes from a thread of its own, so that a slow or absent broker never holds up a move."""

    def __init__(self, broker_url: str, tasks: Sequence[Task]) -> None:
        self.reachable = True
        self._app = celery_app(broker_url, tasks)
        self._claims = _claims(broker_url)
        self._unsent: Queue[tuple[str, Arguments] | None] = Queue(_UNSENT_AT_MOST)
        seconds = RESEND_SECONDS if broker_url == IN_PROCESS else _ASK_REDIS_AGAIN_SECONDS
        self._recent: TTLCache[tuple[str, Arguments], bool] = TTLCache(_UNSENT_AT_MOST, seconds)
        self._lock = Lock()
        self._closed = False

    def send(self, name: str, arguments: Arguments) -> None:
        with self._lock:
            if (name, arguments) in self._recent:
                return
            self._recent[name, arguments] = True
        with suppress(Full):
            self._unsent.put_nowait((name, arguments))

    def publish_until_closed(self) -> None:
        while not self._closed and (unsent := self._unsent.get()):
            try:
                self._publish(*unsent)
            except Exception as error:
                if self.reachable:
                    log.warning("broker_unreachable", cause=type(error).__name__)
                self.reachable = False
                self._drop_unsent()
            else:
                if not self.reachable:
                    log.info("broker_reachable")
                self.reachable = True

    def close(self) -> None:
        self._closed = True
        with suppress(Full):
            self._unsent.put_nowait(None)

    def _publish(self, name: str, arguments: Arguments) -> None:
        if self._claims.take(name, arguments):
            try:
                self._app.tasks[f"kifu.{name}"].apply_async(arguments)
            except Exception:
                self._claims.release(name, arguments)
                raise

    def _drop_unsent(self) -> None:
        """Empties the queue, since each task would wait for the same timeout. The sweep finds those still due."""
        with suppress(Empty):
            while True:
                self._unsent.get_nowait()
