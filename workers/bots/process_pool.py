"""The processes in which strong bots think, so that thinking never holds up the one that answers people."""

import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from queue import Empty, LifoQueue
from random import Random
from threading import Lock

from domain.games.contract import Action
from workers.bots.search import Budget, Thinker
from workers.bots.sight import AnySight

# The rest of a bot's time is for the answer to come back in.
SHARE_SPENT_THINKING = 0.85
_WAKES_WITHIN = 20.0
_NICENESS = 10


class ThinkerFailed(Exception):
    pass


class ThinkingProcess:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_think_on_request, args=(theirs,), name="kifu-thinker", daemon=True)
        self._process.start()
        theirs.close()
        self._owes_answer = True

    def ready(self) -> bool:
        """Waits for the process to start, or to finish a thought that came too late to use."""
        with suppress(EOFError, OSError):
            if self._owes_answer and self._pipe.poll(_WAKES_WITHIN):
                self._pipe.recv()
                self._owes_answer = False
        return not self._owes_answer and self._process.is_alive()

    def think(self, thinker: Thinker, sight: AnySight, seconds: float) -> Action:
        """Raises `TimeoutError` when the seconds are up."""
        started = time.monotonic()
        self._pipe.send((thinker, sight.portable(), started + seconds * SHARE_SPENT_THINKING))
        self._owes_answer = True
        if not self._pipe.poll(max(0.0, started + seconds - time.monotonic())):
            raise TimeoutError
        answer: Action | ThinkerFailed = self._pipe.recv()
        self._owes_answer = False
        if isinstance(answer, ThinkerFailed):
            raise answer
        return answer

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


class Thinkers:
    """Starts a process whenever all are in use, so there are as many as the worker has threads that think at once."""

    def __init__(self, apart_seconds: float = 0.0) -> None:
        """Thoughts begin `apart_seconds` apart. Bots that fell into step would move in bursts that hold people up."""
        self._idle: LifoQueue[ThinkingProcess] = LifoQueue()
        self._apart_seconds = apart_seconds
        self._next_start = 0.0
        self._turn = Lock()

    @contextmanager
    def borrowed(self) -> Iterator[ThinkingProcess]:
        try:
            process = self._idle.get_nowait()
        except Empty:
            process = ThinkingProcess()
        if not process.ready():
            process.stop()
            process = ThinkingProcess()
            process.ready()
        with self._turn:
            time.sleep(max(0.0, self._next_start - time.monotonic()))
            self._next_start = time.monotonic() + self._apart_seconds
        try:
            yield process
        finally:
            self._idle.put(process)

    def stop(self) -> None:
        while not self._idle.empty():
            self._idle.get().stop()


def _think_on_request(pipe: Connection) -> None:
    # Ctrl-C reaches the whole process group. This process ends when its pipe closes.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    import workers.bots.games  # noqa: F401  (loaded now, and not on the first bot's time)

    _give_way()
    with suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            thinker, sight, until = pipe.recv()
            pipe.send(_thought(thinker, sight, until))


def _give_way() -> None:
    if sys.platform == "linux":
        # However nice this process is, one that wakes can wait out its time slice. So it leaves one core alone, too.
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, cores[1:] or cores)
    else:
        os.nice(_NICENESS)


def _thought(thinker: Thinker, sight: AnySight, until: float) -> Action | ThinkerFailed:
    try:
        return thinker(sight, Random(), Budget(seconds=max(0.0, until - time.monotonic())))
    except Exception as error:
        return ThinkerFailed(where(error))


def where(error: BaseException) -> str:
    """An exception's kind and place, without its message, which could name a hidden card."""
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    return " < ".join([type(error).__name__, *(f"{frame.name}:{frame.lineno}" for frame in reversed(frames))])
