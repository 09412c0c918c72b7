"""Collects one setup's timed runs, and starts the setup again when it fails."""

import subprocess
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from statistics import median

import psutil

from benchmarks.peer.setups import Run, Running

FAILURES_AT_MOST = 4
_WARM_UP_SECONDS = 1


class Contender:
    def __init__(self, start: Callable[[], AbstractContextManager[Running]], spread: int) -> None:
        self.runs: list[Run] = []
        self.failures: list[str] = []
        self._start = start
        self._spread = spread
        self._running: Running | None = None
        self._stack = ExitStack()

    @property
    def rate(self) -> float:
        return median(run.rate for run in self.runs)

    def warm_up(self) -> None:
        self._attempt(lambda running: None)

    def run(self, seconds: float) -> None:
        """Adds a run, unless the setup has failed too often. A run that fails is discarded and made again."""
        self._attempt(lambda running: self.runs.append(running.run(seconds)))

    def close(self) -> None:
        self._stack.close()

    def _attempt(self, step: Callable[[Running], None]) -> None:
        while len(self.failures) < FAILURES_AT_MOST:
            try:
                # A failure unwinds the stack, which stops the servers. Otherwise they are kept for the next step.
                with self._stack as stack:
                    step(self._running or self._warmed_up(stack))
                    self._stack = stack.pop_all()
                    return
            except (RuntimeError, OSError, subprocess.SubprocessError, psutil.Error) as failure:
                self.failures.append(str(failure))
                self._running = None

    def _warmed_up(self, stack: ExitStack) -> Running:
        self._running = stack.enter_context(self._start())
        self._running.spread(self._spread)
        self._running.run(_WARM_UP_SECONDS)
        return self._running
