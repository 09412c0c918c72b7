"""Queues in which callers take turns, so that one who asks for much delays only themselves."""

import time
from asyncio import AbstractEventLoop
from collections import Counter, OrderedDict, deque
from collections.abc import Callable, Container
from dataclasses import dataclass
from threading import Condition, Thread
from typing import Generic, TypeVar

from domain.refusals import Busy, RateLimited

Item = TypeVar("Item")
Job = Callable[[], None]

_TICK_SECONDS = 0.001
_RETRY_SECONDS = 2
# About what the loop spends on reading a request and answering it, which a ration must cover too.
_LOOP_SECONDS_A_JOB = 0.0005


class RoundRobin(Generic[Item]):
    """A queue for each key, from which the keys are served in turn."""

    def __init__(self) -> None:
        self._queues: OrderedDict[str, deque[Item]] = OrderedDict()
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def __contains__(self, key: str) -> bool:
        return key in self._queues

    def count(self, key: str) -> int:
        return len(self._queues.get(key, ()))

    def put(self, key: str, item: Item) -> None:
        self._queues.setdefault(key, deque()).append(item)
        self._length += 1

    def take(self, but: Container[str] = ()) -> tuple[str, Item] | None:
        key = next((key for key in self._queues if key not in but), None)
        if key is None:
            return None
        self._queues.move_to_end(key)
        item = self._queues[key][0]
        self.remove(key, item)
        return key, item

    def remove(self, key: str, item: Item) -> bool:
        """Removes an item, and returns whether it was still queued."""
        if item not in (queue := self._queues.get(key, deque())):
            return False
        queue.remove(item)
        self._length -= 1
        if not queue:
            del self._queues[key]
        return True


class LoopThrottle:
    """Runs jobs on the event loop: `burst` for each key in one turn of the loop, and the rest a few at a time.

    That backlog gets `share` of the loop's time, so the loop is mostly free for anyone else. A job must not raise.
    """

    def __init__(self, loop: AbstractEventLoop, burst: int, share: float) -> None:
        self._loop = loop
        self._burst = burst
        self._share = share
        self._next_turn: dict[str, list[Job]] = {}
        self._backlog: RoundRobin[Job] = RoundRobin()
        self._is_releasing = False

    def submit(self, key: str, job: Job) -> None:
        if not self._next_turn:
            self._loop.call_soon(self._run_turn)
        if len(jobs := self._next_turn.setdefault(key, [])) < self._burst and key not in self._backlog:
            jobs.append(job)
            return
        if not self._is_releasing:
            self._is_releasing = True
            self._loop.call_later(_TICK_SECONDS, self._release)
        self._backlog.put(key, job)

    def _run_turn(self) -> None:
        turn, self._next_turn = self._next_turn, {}
        for jobs in turn.values():
            for job in jobs:
                job()

    def _release(self) -> None:
        began = time.thread_time()
        for _, job in filter(None, [self._backlog.take() for _ in range(self._burst)]):
            job()
        self._is_releasing = bool(self._backlog)
        if self._is_releasing:
            pause = (time.thread_time() - began) * (1 / self._share - 1)
            self._loop.call_later(max(_TICK_SECONDS, pause), self._release)


@dataclass(frozen=True, kw_only=True)
class Ration:
    """Bounds on a pool: how many jobs may be queued, and how much of one core it may use after a burst."""

    queued_in_all: int
    queued_a_caller: int
    core_share: float
    burst_seconds: float


class FairPool:
    """Threads that take callers' jobs in turn. No caller has more than `a_caller` of them at once."""

    def __init__(self, name: str, threads: int, a_caller: int, ration: Ration | None = None) -> None:
        self._a_caller = a_caller
        self._ration = ration
        self._queued: RoundRobin[Job] = RoundRobin()
        self._running: Counter[str] = Counter()
        self._at_their_limit: set[str] = set()
        self._changed = Condition()
        for number in range(threads):
            Thread(target=self._work, name=f"{name}-{number}", daemon=True).start()

    @property
    def is_rationed(self) -> bool:
        return self._ration is not None

    def submit(self, caller: str, job: Job) -> None:
        """Queues a job, which must not raise. Raises `RateLimited` or `Busy` if the ration allows no more."""
        with self._changed:
            if self._ration and self._queued.count(caller) >= self._ration.queued_a_caller:
                detail = f"You have {self._ration.queued_a_caller} costly reads waiting. Let some finish first."
                raise RateLimited(detail, _RETRY_SECONDS)
            if self._ration and len(self._queued) >= self._ration.queued_in_all:
                raise Busy("Too many costly reads are waiting on this server. Moves still get through.", _RETRY_SECONDS)
            self._queued.put(caller, job)
            if caller not in self._at_their_limit:
                self._changed.notify()

    def cancel(self, caller: str, job: Job) -> bool:
        """Removes a job from the queue, and returns False if it has already begun."""
        with self._changed:
            return self._queued.remove(caller, job)

    def _work(self) -> None:
        resume_at = 0.0
        while True:
            used = self._run_next() + _LOOP_SECONDS_A_JOB
            if ration := self._ration:
                # Python runs one thread at a time, so this time would otherwise be taken from moves.
                now = time.monotonic()
                resume_at = max(resume_at, now - used - ration.burst_seconds) + used / ration.core_share
                time.sleep(max(0.0, resume_at - now))

    def _run_next(self) -> float:
        """Waits for a job, runs it, and gives the seconds of CPU that it used."""
        with self._changed:
            while (taken := self._queued.take(but=self._at_their_limit)) is None:
                self._changed.wait()
            caller, job = taken
            self._count(caller, 1)
        began = time.thread_time()
        job()
        with self._changed:
            self._count(caller, -1)
            if len(self._queued) > 1:
                self._changed.notify()
        return time.thread_time() - began

    def _count(self, caller: str, change: int) -> None:
        self._running[caller] += change
        if self._running[caller] >= self._a_caller:
            self._at_their_limit.add(caller)
        else:
            self._at_their_limit.discard(caller)
        if not self._running[caller]:
            del self._running[caller]
