"""Remembering what nearly every request asks the database."""

from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

from cachetools import TTLCache

from domain.canonical import SECOND

Value = TypeVar("Value")

# This process forgets at once what it changes itself. Others see a new name or a revoked token after this long.
REMEMBERED_FOR = SECOND


class Memo(Generic[Value]):
    def __init__(self, look_up: Callable[[str], Value | None], now: Callable[[], int]) -> None:
        self._look_up = look_up
        self._known: TTLCache[str, Value, int] = TTLCache(10_000, REMEMBERED_FOR, timer=now)
        self._forgettings = 0
        self._lock = Lock()

    def get(self, key: str) -> Value | None:
        with self._lock:
            value, forgettings = self._known.get(key), self._forgettings
        if value is None and (value := self._look_up(key)) is not None:
            with self._lock:
                # What was read before a change must not be remembered after it.
                if forgettings == self._forgettings:
                    self._known[key] = value
        return value

    def forget(self) -> None:
        with self._lock:
            self._known.clear()
            self._forgettings += 1
