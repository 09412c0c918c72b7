"""Runs a process's background threads: the heartbeat, the listener, the sweeps and the Celery workers."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from threading import Event, Thread

import structlog

from domain.refusals import Busy
from domain.store.unreadable import RulesNotInstalled
from service.application.heartbeat import BEAT_SECONDS
from service.application.recovery import RESUME_SECONDS
from service.bootstrap import Service
from service.storage.database import UNAVAILABLE
from workers.broker import IN_PROCESS, TaskPublisher
from workers.embedded import embedded_workers
from workers.sweep import SWEEP_SECONDS, Sweep
from workers.tasks import Task

_RECONNECT_SECONDS = 0.25
_STOP_SECONDS = 2.0

log = structlog.get_logger()


@contextmanager
def background_threads(
    service: Service, *, api: bool, worker: bool, beat: Callable[[], None] | None = None
) -> Iterator[None]:
    """Runs the threads for the length of the block. `beat`, if given, is called to write the heartbeat."""
    broker_url, threads = service.settings.broker_url or IN_PROCESS, _Threads()
    with ExitStack() as stack:
        stack.callback(threads.join)
        if api:
            service.operations.heartbeat.refresh()
            threads.repeat("heartbeat", BEAT_SECONDS, beat or service.operations.heartbeat.refresh)
            threads.repeat("listener", _RECONNECT_SECONDS, lambda: _listen(service, threads.stop))
        if worker or broker_url != IN_PROCESS:
            publisher = TaskPublisher(broker_url, service.background.tasks)
            stack.callback(publisher.close)
            threads.repeat("publisher", _RECONNECT_SECONDS, publisher.publish_until_closed)
            requests = service.background.sweep_requests
            stack.callback(requests.close)
            requested = Sweep([service.read_models.follower], service.background.tasks, publisher.send)
            threads.repeat("requested_sweep", SWEEP_SECONDS, lambda: requests.serve_until_closed(requested))
        if worker:
            if service.settings.smtp_url and not service.settings.public_url:
                log.warning("public_url_not_set", links_go_to=service.settings.site_url)
            tasks = [_reported(service, task) for task in service.background.tasks]
            stack.enter_context(embedded_workers(broker_url, tasks))
            # Before the workers are waited for, or a silent receiver or a long search would hold up the shutdown.
            stack.callback(service.background.attempts.close)
            stack.callback(service.background.bots.pool.stop)
            threads.repeat("recovery", RESUME_SECONDS, service.operations.recovery.resume)
            threads.repeat(
                "sweep", SWEEP_SECONDS, Sweep(service.background.followers, service.background.tasks, publisher.send)
            )
        stack.callback(threads.stop.set)
        yield


def _listen(service: Service, stop: Event) -> None:
    service.database.listen(stop, service.realtime.publisher.follow_log, service.realtime.publisher.pass_on)


def _reported(service: Service, task: Task) -> Task:
    """Makes a task count its outcome and log its own failure, since Celery would log a message that can be secret."""

    def run(*arguments: str | int) -> None:
        outcome = "done"
        with structlog.contextvars.bound_contextvars(task=task.name):
            try:
                task.run(*arguments)
            except (Busy, RulesNotInstalled, *UNAVAILABLE):
                outcome = "unavailable"
            except Exception:
                outcome = "failed"
                log.exception("task_failed", arguments=arguments)
        service.operations.metrics.tasks.labels(task.name, outcome).inc()

    return replace(task, run=run)


class _Threads:
    def __init__(self) -> None:
        self.stop = Event()
        self._threads: list[Thread] = []

    def repeat(self, name: str, seconds: float, job: Callable[[], None]) -> None:
        """Starts a thread that calls `job` again and again, with a pause between."""
        self._threads.append(Thread(target=self._repeat, args=(name, seconds, job), name=name, daemon=True))
        self._threads[-1].start()

    def join(self) -> None:
        self.stop.set()
        give_up = time.monotonic() + _STOP_SECONDS
        for thread in self._threads:
            thread.join(max(0.0, give_up - time.monotonic()))

    def _repeat(self, name: str, seconds: float, job: Callable[[], None]) -> None:
        """Calls `job` until the threads are stopped. It logs one failure a minute at most."""
        quiet_until = 0.0
        while not self.stop.is_set():
            try:
                job()
            except Exception as error:
                if time.monotonic() >= quiet_until and not self.stop.is_set():
                    quiet_until = time.monotonic() + 60
                    unforeseen = not isinstance(error, UNAVAILABLE)
                    log.error("duty_failed", duty=name, cause=type(error).__name__, exc_info=unforeseen)
            self.stop.wait(seconds)
