"""The processes in which strong bots run, so that a search never holds up the process that answers people."""

import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from threading import Condition

from domain.tracebacks import where
from kifu import Action, AnyObservation, Bot, Generator

# A search takes a fraction of a second of CPU, but the machine may be busy.
_STUCK_AFTER_SECONDS = 60.0
_SLOW_AFTER_SECONDS = 5.0
# A signal that stops the server can end a process too, so one loss is no fault of the bot's.
_ATTEMPTS = 3
# A search still gets a third of a core that another process wants all of. At 10 it would get a tenth.
_NICENESS = 3


class BotFailed(Exception):
    """A bot raised, or its process kept ending. The message holds no secret."""


class PoolStopped(Exception):
    """The service is shutting down. The decision stays open, and the next sweep finds it."""


class ProcessPool:
    """Runs `size` searches at once, in the order asked. Processes are started when they are first needed.

    A search that has taken `slow_after_seconds` no longer counts, so that a stuck bot does not stop all the others.
    """

    def __init__(
        self,
        apart_seconds: float = 0.0,
        stuck_after_seconds: float = _STUCK_AFTER_SECONDS,
        *,
        size: int = 1,
        slow_after_seconds: float = _SLOW_AFTER_SECONDS,
    ) -> None:
        self.size = size
        self._apart_seconds = apart_seconds
        self._stuck_after_seconds = stuck_after_seconds
        self._slow_after_seconds = slow_after_seconds
        self._next_start = 0.0
        self._lock = Condition()
        self._stopped = False
        self._waiting: deque[object] = deque()
        self._idle: list[_BotProcess] = []
        self._busy: dict[_BotProcess, float] = {}
        """The moment at which each one's search becomes slow."""

    def start_delay(self) -> float:
        """Seconds to wait so that searches begin `apart_seconds` apart. Bots in step would move in bursts."""
        with self._lock:
            now = time.monotonic()
            start = max(now, self._next_start)
            self._next_start = start + self._apart_seconds
        return start - now

    def run(self, bot: Bot, observation: AnyObservation, seed: int) -> Action:
        """The bot's action. Raises `BotFailed`, `PoolStopped`, or `TimeoutError` once a stuck process is killed."""
        request = bot, picklable(observation), seed
        for _ in range(_ATTEMPTS):
            with suppress(EOFError, ConnectionError), self._borrowed() as process:
                answer = process.ask(request, self._stuck_after_seconds)
                break
        else:
            raise PoolStopped if self._stopped else BotFailed(f"Its process ended {_ATTEMPTS} times.")
        if isinstance(answer, BotFailed):
            raise answer
        return answer

    def stop(self) -> None:
        """Kills every process, including those in the middle of a search."""
        with self._lock:
            self._stopped = True
            self._lock.notify_all()
            for process in self._busy:
                process.kill()
            while self._idle:
                self._idle.pop().close()

    @contextmanager
    def _borrowed(self) -> Iterator["_BotProcess"]:
        with self._lock:
            self._wait_for_turn()
            while self._idle and not self._idle[-1].is_alive():
                self._idle.pop().close()
            process = self._idle.pop() if self._idle else _BotProcess()
            self._busy[process] = time.monotonic() + self._slow_after_seconds
        answered = False
        try:
            yield process
            answered = True
        finally:
            with self._lock:
                del self._busy[process]
                self._lock.notify_all()
                if reusable := answered and not self._stopped and len(self._idle) < self.size:
                    self._idle.append(process)
            if not reusable:
                process.close()

    def _wait_for_turn(self) -> None:
        """Called with the lock held. Raises `PoolStopped`."""
        self._waiting.append(ticket := object())
        try:
            while not self._stopped:
                now = time.monotonic()
                until_slow = [moment - now for moment in self._busy.values() if moment > now]
                if self._waiting[0] is ticket and len(until_slow) < self.size:
                    return
                self._lock.wait(min(until_slow, default=None))
            raise PoolStopped
        finally:
            self._waiting.remove(ticket)
            self._lock.notify_all()


class _BotProcess:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_answer_requests, args=(theirs,), name="kifu-bot", daemon=True)
        # Ctrl-C reaches the whole process group. The child inherits this mask, so it is safe even while it starts.
        # The tracker is started first because starting it unblocks the signal.
        resource_tracker.ensure_running()
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            self._process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            theirs.close()

    def ask(self, request: tuple[Bot, AnyObservation, int], seconds: float) -> Action | BotFailed:
        self._pipe.send(request)
        if not self._pipe.poll(seconds):
            raise TimeoutError
        answer: Action | BotFailed = self._pipe.recv()
        return answer

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def search_cores() -> list[int]:
    """The cores for searches: all but one. However nice a search is, a move on its core can wait out its time slice."""
    cores = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else list(range(os.cpu_count() or 1))
    return cores[1:] or cores


def picklable(observation: AnyObservation) -> AnyObservation:
    """The observation with its feed already read, so that it can be sent to another process."""
    return replace(observation, feed=partial(tuple, observation.feed()))


def _answer_requests(pipe: Connection) -> None:
    """Runs in the child, until its pipe closes."""
    with suppress(EOFError, OSError):
        # Reading the first request imports the game, which is done at full priority and on any core.
        request = pipe.recv()
        _lower_priority()
        while True:
            pipe.send(_answer(*request))
            request = pipe.recv()


def _answer(bot: Bot, observation: AnyObservation, seed: int) -> Action | BotFailed:
    try:
        return bot(observation, Generator(seed))
    except Exception as error:
        return BotFailed(where(error))


def _lower_priority() -> None:
    os.nice(_NICENESS)
    if sys.platform == "linux":
        os.sched_setaffinity(0, search_cores())
        # A batch process never interrupts another when it wakes. Under SCHED_IDLE a busy machine would starve it.
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
