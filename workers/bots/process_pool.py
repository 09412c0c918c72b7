"""The processes in which strong bots run, so that a search never holds up the process that answers people."""

import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from threading import Lock

from kifu import Action, AnyObservation, Bot, Generator

# A search takes a fraction of a second of CPU, but at the lowest priority.
STUCK_AFTER_SECONDS = 60.0
# A signal that stops the server can end a process too, so one loss is no fault of the bot's.
_ATTEMPTS = 3
_NICENESS = 10


class BotFailed(Exception):
    """A bot raised, or its process kept ending. The message holds no secret."""


class PoolStopped(Exception):
    """The service is shutting down. The decision stays open, and the next sweep finds it."""


class ProcessPool:
    """Starts a process whenever all are in use, so there are as many as there are threads that call it at once."""

    def __init__(self, apart_seconds: float = 0.0, stuck_after_seconds: float = STUCK_AFTER_SECONDS) -> None:
        self._apart_seconds = apart_seconds
        self._stuck_after_seconds = stuck_after_seconds
        self._next_start = 0.0
        self._lock = Lock()
        self._stopped = False
        self._idle: list[_BotProcess] = []
        self._busy: set[_BotProcess] = set()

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
            for process in self._busy:
                process.kill()
            while self._idle:
                self._idle.pop().close()

    @contextmanager
    def _borrowed(self) -> Iterator["_BotProcess"]:
        with self._lock:
            if self._stopped:
                raise PoolStopped
            while self._idle and not self._idle[-1].is_alive():
                self._idle.pop().close()
            process = self._idle.pop() if self._idle else _BotProcess()
            self._busy.add(process)
        answered = False
        try:
            yield process
            answered = True
        finally:
            with self._lock:
                self._busy.remove(process)
                if reusable := answered and not self._stopped:
                    self._idle.append(process)
            if not reusable:
                process.close()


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


def picklable(observation: AnyObservation) -> AnyObservation:
    """The observation with its feed already read, so that it can be sent to another process."""
    return replace(observation, feed=partial(tuple, observation.feed()))


def where(error: BaseException) -> str:
    """An exception's kind and place, without its message, which could name a hidden card."""
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    return " < ".join([type(error).__name__, *(f"{frame.name}:{frame.lineno}" for frame in reversed(frames))])


def _answer_requests(pipe: Connection) -> None:
    """Runs in the child, until its pipe closes."""
    with suppress(EOFError, OSError):
        # Reading the first request imports the game, which would take long at the lowest priority.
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
        # However nice this process is, one that wakes can wait out its time slice. So it leaves one core alone, too.
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, cores[1:] or cores)
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
