"""A timer for deadlines that are mostly met or moved, and so seldom needs the loop to set or cancel anything."""

from asyncio import AbstractEventLoop, TimerHandle
from collections.abc import Callable

# The loop's clock counts in milliseconds.
_RESOLUTION = 0.002


class Deadline:
    __slots__ = ("_at", "_loop", "_otherwise", "_timer", "_timer_at")

    def __init__(self, loop: AbstractEventLoop) -> None:
        self._loop = loop
        self._at = self._timer_at = 0.0
        self._otherwise: Callable[[], None] | None = None
        self._timer: TimerHandle | None = None

    def set(self, seconds: float, otherwise: Callable[[], None]) -> None:
        """Has `otherwise` called after `seconds`, unless the deadline is cleared or set again first."""
        self._at, self._otherwise = self._loop.time() + seconds, otherwise
        if self._timer is None or self._timer_at > self._at:
            self._start_timer()

    def clear(self) -> None:
        self._otherwise = None

    def close(self) -> None:
        self._otherwise = None
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _start_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._timer_at = self._loop.call_at(self._at, self._check), self._at

    def _check(self) -> None:
        self._timer = None
        if self._otherwise and self._at - self._loop.time() > _RESOLUTION:
            self._start_timer()
        elif otherwise := self._otherwise:
            self._otherwise = None
            otherwise()
