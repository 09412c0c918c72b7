"""The threads that keep a service alive: the heartbeat, the listener, the sweep and the Celery workers."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Thread

import structlog

from service.bootstrap import Service
from service.storage.database import UNAVAILABLE
from service.uptime import BEAT_SECONDS
from workers.broker import IN_PROCESS, Outbox, celery_app
from workers.crew import working
from workers.sweep import SWEEP_SECONDS, Sweep
from workers.table_tasks import send_bot_moves

_RECONNECT_SECONDS = 0.5
_STOP_SECONDS = 3.0

log = structlog.get_logger()


@contextmanager
def running(service: Service, *, api: bool, worker: bool) -> Iterator[None]:
    broker_url = service.settings.broker_url
    with ExitStack() as stack:
        stack.callback(service.close)
        if api:
            service.heartbeat.refresh()
            stack.enter_context(_repeating("heartbeat", BEAT_SECONDS, lambda stop: service.heartbeat.refresh()))
            stack.enter_context(_repeating("listener", _RECONNECT_SECONDS, lambda stop: _listen(service, stop)))
        if worker or broker_url:
            outbox = stack.enter_context(_publishing(service, broker_url or IN_PROCESS))
        if worker:
            stack.enter_context(working(broker_url or IN_PROCESS, service.tasks))
            # Before the workers are waited for, or a silent receiver would hold up the shutdown.
            stack.callback(service.courier.close)
            sweep = Sweep(service.followers, service.tasks, outbox.send)
            stack.enter_context(_repeating("sweep", SWEEP_SECONDS, lambda stop: sweep()))
        yield


def _listen(service: Service, stop: Event) -> None:
    service.database.listen(stop, service.announcer.follow_log, lambda topic: service.switchboard.ring([topic]))


@contextmanager
def _publishing(service: Service, broker_url: str) -> Iterator[Outbox]:
    outbox, app = Outbox(), celery_app(broker_url, service.tasks)
    service.tables.listeners.append(lambda table, _: send_bot_moves(outbox.send, table))
    with _repeating("outbox", _RECONNECT_SECONDS, lambda stop: outbox.publish_until_closed(app)):
        try:
            yield outbox
        finally:
            outbox.close()


@contextmanager
def _repeating(name: str, seconds: float, duty: Callable[[Event], None]) -> Iterator[None]:
    """Does `duty` again and again, with a pause between. A failure is logged once, until it has worked again."""
    stop = Event()

    def repeat() -> None:
        failing = False
        while not stop.is_set():
            try:
                duty(stop)
                failing = False
            except Exception as error:
                if not failing:
                    log.error(
                        "duty_failed",
                        duty=name,
                        cause=type(error).__name__,
                        exc_info=not isinstance(error, UNAVAILABLE),
                    )
                failing = True
            stop.wait(seconds)

    thread = Thread(target=repeat, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(_STOP_SECONDS)
