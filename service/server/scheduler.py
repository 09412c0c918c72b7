"""Runs each request in a greenlet on the event loop. A request that waits is parked, and holds no thread."""

from asyncio import AbstractEventLoop
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextvars import Context, copy_context
from threading import get_ident
from typing import TypeVar, cast

from greenlet import getcurrent, greenlet

from domain.refusals import Refusal
from domain.scheduling import Pool, Scheduler, Signal
from service.server.connection import Connection, Disconnected
from service.server.fairness import FairPool, Job, LoopThrottle

T = TypeVar("T")

# A table's own seats are woken at once. A crowd of spectators is woken this many at a time.
_WAKES_AT_ONCE = 8
_CROWD_SHARE = 0.12
# A new greenlet maps memory for its stack of frames, which costs more than the rest of starting a request.
_IDLE_GREENLETS = 200
# A refusal waits this long, or a caller who asks again at once would keep the loop busy with refusing.
_REFUSAL_SECONDS = 0.1


class _Request(greenlet):
    __slots__ = ("caller", "connection", "wait")

    parent: greenlet
    caller: str
    connection: Connection
    wait: "_Wait | None"


class _Wait:
    """The current request's next `_park`. Once the request has gone on, a late wake-up does nothing.

    Every idle stream and long-poll has one, so it is a class with slots: closures would take more memory.
    """

    __slots__ = ("_request", "_topic", "_wakes")

    def __init__(self, wakes: "_Wakes", topic: str = "") -> None:
        self._request, self._wakes, self._topic = _current(), wakes, topic
        self._request.wait = self

    def end(self) -> None:
        """Resumes the request now. Call it from the loop itself."""
        if self._request.wait is self:
            self._request.wait = None
            self._request.switch()

    def end_for_change(self) -> None:
        """Resumes the request in its topic's turn. Any thread may call it."""
        self._wakes.submit(self._topic, self.end)

    def end_for_timeout(self) -> None:
        """Timeouts take turns too, or waits that began together would all end in one turn of the loop."""
        self._wakes.submit("timers", self.end)


class _Wakes(LoopThrottle):
    """A throttle that takes wake-ups from any thread. Make it on the loop's thread."""

    def __init__(self, loop: AbstractEventLoop) -> None:
        super().__init__(loop, _WAKES_AT_ONCE, _CROWD_SHARE)
        self._thread = get_ident()

    def submit(self, key: str, job: Job) -> None:
        if get_ident() == self._thread:
            super().submit(key, job)
        else:
            self._loop.call_soon_threadsafe(super().submit, key, job)


class LoopScheduler(Scheduler):
    """Parks a request while it waits, and resumes it on the loop. Make it on the loop's thread."""

    may_block = False

    def __init__(self, loop: AbstractEventLoop, pools: Mapping[Pool, FairPool]) -> None:
        self._loop = loop
        self._pools = pools
        self._wakes = _Wakes(loop)
        self._idle: list[_Request] = []

    def spawn(self, work: Callable[[], None], caller: str, connection: Connection) -> None:
        """Runs `work` until it first waits. Call it from the loop itself, and not from a request."""
        request = self._idle.pop() if self._idle else _Request(self._run_requests)
        request.caller, request.connection, request.gr_context = caller, connection, Context()
        request.switch([work])

    def offload(self, work: Callable[[], T], pool: Pool = "lookups") -> T:
        """Runs `work` in a pool. In a rationed one, it is dropped if the connection closes before it begins."""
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
        wake = _Wait(self._wakes).end
        future.add_done_callback(lambda _: self._loop.call_soon_threadsafe(wake))
        _park()
        return future.result()

    def sleep(self, signal: Signal, seconds: float) -> None:
        """Waits for a change or the timeout. Raises `Disconnected` as soon as the request's connection closes."""
        connection, wait = _current().connection, _Wait(self._wakes, signal.topic)
        connection.must_be_open()
        connection.free_while_waiting()
        connection.wait_timeout.set(seconds, wait.end_for_timeout)
        connection.on_close = wait.end
        signal.on_change(wait.end_for_change)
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
            connection.on_close = connection.on_drain = _Wait(self._wakes).end
            _park()
            connection.on_close = connection.on_drain = None
        connection.must_be_open()

    def _submit(self, pool: FairPool, caller: str, job: Callable[[], None]) -> None:
        try:
            pool.submit(caller, job)
        except Refusal:
            self._loop.call_later(_REFUSAL_SECONDS, _Wait(self._wakes).end)
            _park()
            raise

    def _run_requests(self, work: list[Callable[[], None]]) -> None:
        """Runs one request after another. Each comes in a list, so that no reference to it outlives it."""
        request = _current()
        while True:
            work.pop()()
            del request.connection
            if len(self._idle) >= _IDLE_GREENLETS:
                return
            self._idle.append(request)
            work = request.parent.switch()


_current = cast("Callable[[], _Request]", getcurrent)


def _park() -> None:
    _current().parent.switch()
