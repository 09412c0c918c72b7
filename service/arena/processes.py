"""Spreads games over processes, which start alike so that a result does not depend on which one played it."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_QUEUED_FOR_EACH_PROCESS = 16


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def in_processes(
    function: Callable[[Task], Outcome], tasks: Iterable[Task], processes: int
) -> Generator[Outcome, None, None]:
    """Yields the function's result for each task, in order. Raises `BrokenProcessPool` if a process dies.

    On an error or an interrupt every process ends at once, even in the middle of a game.
    """
    context = multiprocessing.get_context("spawn")
    watched, held = context.Pipe(duplex=False)
    queued: deque[Future[Outcome]] = deque()
    with watched, held, ProcessPoolExecutor(processes, context, _start, (watched,)) as pool:
        try:
            for task in tasks:
                with _inherited_by_new_processes():
                    queued.append(pool.submit(function, task))
                if len(queued) >= processes * _QUEUED_FOR_EACH_PROCESS:
                    yield queued.popleft().result()
            while queued:
                yield queued.popleft().result()
        except BaseException:
            held.close()
            raise


@contextmanager
def _inherited_by_new_processes() -> Iterator[None]:
    """Fixes the order of sets of strings, and blocks Ctrl-C, which is for the parent alone to act on."""
    before = os.environ.get("PYTHONHASHSEED")
    os.environ["PYTHONHASHSEED"] = "0"
    # The tracker is started first because starting it unblocks the signal.
    resource_tracker.ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        del os.environ["PYTHONHASHSEED"]
        os.environ.update({} if before is None else {"PYTHONHASHSEED": before})
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start(watched: Connection) -> None:
    # What a bot prints must not get into the results, which a program may be reading.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    threading.Thread(target=_exit_when_closed, args=(watched,), daemon=True).start()
    # A full collection that walked every imported module would be charged to whichever decision it fell in.
    gc.freeze()


def _exit_when_closed(watched: Connection) -> None:
    """The pipe also closes if the parent is killed, so no process outlives it."""
    watched.poll(None)
    os._exit(1)
