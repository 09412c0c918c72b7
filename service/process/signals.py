"""Catches SIGTERM and Ctrl-C."""

import signal
from collections.abc import Callable
from threading import Event

_WAKE_SECONDS = 0.2


class StopSignals:
    """Records SIGTERM and Ctrl-C instead of being interrupted by them, so that a start-up or a shutdown finishes."""

    def __init__(self) -> None:
        self.received = Event()
        self._on_stop: Callable[[], object] = lambda: None
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._handle)

    def call_when_stopped(self, on_stop: Callable[[], object]) -> None:
        """`on_stop` is called at the first signal, or now if that has come."""
        self._on_stop = on_stop
        if self.received.is_set():
            on_stop()

    def wait(self) -> None:
        """Wakes now and then, because a signal may reach another thread, and only this one runs its handler."""
        while not self.received.wait(_WAKE_SECONDS):
            pass

    def _handle(self, *_: object) -> None:
        if not self.received.is_set():
            self.received.set()
            self._on_stop()
