"""Lets one piece of code run on an ordinary thread, or on the server's event loop, where nothing may block.

Code that may run on the loop passes whatever can block to `offload`, and waits with `wait`. On any other thread both
simply block.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Literal, Protocol, TypeVar

T = TypeVar("T")

Pool = Literal["lookups", "requests", "replays", "costly"]
"""`lookups` are short, and take no table's lock. `requests` are whole requests.

Short `replays` and `costly` reads are rationed, each by themselves, so that a short one never waits for a long one.
"""


class Signal(Protocol):
    """Something that a request can sleep on."""

    topic: str

    def on_change(self, wake: Callable[[], None] | None) -> None:
        """Has `wake` called, from any thread, when there is a change, or at once if there is one already."""


class Scheduler:
    """Runs and waits on the calling thread. The event loop's thread has a subclass."""

    may_block = True

    def offload(self, work: Callable[[], T], pool: Pool = "lookups") -> T:
        return work()

    def wait(self, future: Future[T]) -> T:
        return future.result()

    def sleep(self, signal: Signal, seconds: float) -> None:
        """Returns when the signal has a change or the seconds are up."""
        changed = threading.Event()
        signal.on_change(changed.set)
        changed.wait(seconds)
        signal.on_change(None)


class _ThisThread(threading.local):
    scheduler = Scheduler()


_this_thread = _ThisThread()


def scheduler() -> Scheduler:
    return _this_thread.scheduler


def set_scheduler(for_this_thread: Scheduler) -> None:
    _this_thread.scheduler = for_this_thread


def offload(work: Callable[[], T], pool: Pool = "lookups") -> T:
    return _this_thread.scheduler.offload(work, pool)


def must_be_off_the_loop() -> None:
    """Called by whatever blocks, so that a missing `offload` fails every test and not only a busy server."""
    if not _this_thread.scheduler.may_block:
        raise RuntimeError("This blocks, so it must not run on the event loop.")


class KeyedLocks:
    """A lock for each key, granted in the order asked. It can be held on the event loop across a `wait`."""

    def __init__(self) -> None:
        self._waiting: dict[str, list[Future[None]]] = {}
        """Has a key for as long as its lock is held."""
        self._lock = threading.Lock()

    def acquire(self, key: str) -> None:
        with self._lock:
            if key not in self._waiting:
                self._waiting[key] = []
                return
            self._waiting[key].append(turn := Future[None]())
        scheduler().wait(turn)

    def release(self, key: str) -> None:
        with self._lock:
            if not self._waiting[key]:
                del self._waiting[key]
                return
            turn = self._waiting[key].pop(0)
        turn.set_result(None)
