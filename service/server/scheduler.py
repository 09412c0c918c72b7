"""Runs each request in a greenlet on the event loop. A request that waits is parked, and holds no thread."""

from asyncio import AbstractEventLoop
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextvars import Context, copy_context
from functools import partial
from threading import get_ident
from typing import TypeVar, cast

from greenlet import getcurrent, greenlet

from domain.refusals import Refusal
from domain.scheduling import Pool, Scheduler, Signal
from service.server.connection import Connection, Disconnected
from service.server.fairness import FairPool, LoopThrottle

T = TypeVar("T")

# A table's own seats are woken at once. A crowd of spectators is woken this many at a time.
_WAKES_AT_ONCE = 8
_CROWD_SHARE = 0.12
# A new greenlet maps memory for its stack of frames, which costs more than the rest of starting a request.
_IDLE_GREENLETS = 200
# A refusal waits this long, or a caller who asks again at once would keep the loop busy with refusing.
_REFUSAL_SECONDS = 0.1


class _Request(greenlet):
    parent: greenlet
    caller: str
    connection: Connection
    parked_as: object = None
    """Stands for the present wait, so that a wake-up which was meant for an earlier one is ignored."""


class LoopScheduler(Scheduler):
    """Make it on the loop's thread."""

    may_block = False

    def __init__(self, loop: AbstractEventLoop, pools: Mapping[Pool, FairPool]) -> None:
        self._loop = loop
        self._thread = get_ident()
        self._pools = pools
        self._wakes = LoopThrottle(loop, _WAKES_AT_ONCE, _CROWD_SHARE)
        self._idle: list[_Request] = []

    def spawn(self, work: Callable[[], None], caller: str, connection: Connection) -> None:
        """Runs `work` until it first waits. Call it from the loop itself, and not from a request."""
        request = self._idle.pop() if self._idle else _Request(self._run_requests)
        request.caller, request.connection, request.gr_context = caller, connection, Context()
        request.switch([work])

    def offload(self, work: Callable[[], T], pool: Pool = "lookups") -> T:
        """A rationed read that has not begun is dropped if its connection closes."""
        request, context, outcome = _current(), copy_context(), cast("Future[T]", Future())

        def job() -> None:
            try:
                outcome.set_result(context.run(work))
            except BaseException as error:
                outcome.set_exception(error)

        def cancel() -> None:
            if self._pools[pool].cancel(request.caller, job):
                outcome.set_exception(Disconnected())

        if self._pools[pool].is_rationed:
            request.connection.must_be_open()
            request.connection.on_close = cancel
        try:
            self._submit(self._pools[pool], request.caller, job)
            return self.wait(outcome)
        finally:
            request.connection.on_close = None

    def wait(self, future: Future[T]) -> T:
        wake = _waker()
        future.add_done_callback(lambda _: self._loop.call_soon_threadsafe(wake))
        _park()
        return future.result()

    def sleep(self, signal: Signal, seconds: float) -> None:
        """Raises `Disconnected` as soon as the request's connection closes."""
        connection, wake = _current().connection, _waker()
        connection.must_be_open()
        connection.free_while_waiting()
        # The timer is throttled too, or waits that began together would all end in one turn of the loop.
        connection.wait_timeout.set(seconds, partial(self._wakes.submit, "timers", wake))
        connection.on_close = wake
        signal.on_change(partial(self._wake_in_turn, signal.topic, wake))
        try:
            _park()
        finally:
            connection.wait_timeout.clear()
            signal.on_change(None)
            connection.on_close = None
        connection.must_be_open()

    def drain(self) -> None:
        """Returns once the request's connection has sent most of what was written to it."""
        connection = _current().connection
        if connection.is_backed_up:
            connection.must_be_open()
            connection.on_close = connection.on_drain = _waker()
            _park()
            connection.on_close = connection.on_drain = None
        connection.must_be_open()

    def _submit(self, pool: FairPool, caller: str, job: Callable[[], None]) -> None:
        try:
            pool.submit(caller, job)
        except Refusal:
            self._loop.call_later(_REFUSAL_SECONDS, _waker())
            _park()
            raise

    def _wake_in_turn(self, topic: str, wake: Callable[[], None]) -> None:
        if get_ident() == self._thread:
            self._wakes.submit(topic, wake)
        else:
            self._loop.call_soon_threadsafe(self._wakes.submit, topic, wake)

    def _run_requests(self, work: list[Callable[[], None]]) -> None:
        """Each piece of work comes in a list, so that no reference to it outlives it."""
        request = _current()
        while True:
            work.pop()()
            del request.connection
            if len(self._idle) >= _IDLE_GREENLETS:
                return
            self._idle.append(request)
            work = request.parent.switch()


_current = cast("Callable[[], _Request]", getcurrent)


def _waker() -> Callable[[], None]:
    """A function that ends the current request's next `_park`. Call it from the loop itself."""
    request = _current()
    request.parked_as = wait = object()

    def wake() -> None:
        if request.parked_as is wait:
            request.parked_as = None
            request.switch()

    return wake


def _park() -> None:
    _current().parent.switch()
