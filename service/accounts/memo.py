"""Remembering what nearly every request asks the database."""

from collections.abc import Callable
from typing import Generic, TypeVar

from domain.canonical import SECOND

Value = TypeVar("Value")

# This process forgets at once what it changes itself. Others see a new name or a revoked token after this long.
REMEMBERED_FOR = SECOND


class Memo(Generic[Value]):
    """Forgets everything together, which takes no lock and bounds its size."""

    def __init__(self, look_up: Callable[[str], Value | None], now: Callable[[], int]) -> None:
        self._look_up = look_up
        self._now = now
        self.forget()

    def get(self, key: str) -> Value | None:
        if not 0 <= self._now() - self._since < REMEMBERED_FOR:
            self.forget()
        # Held here, so that what was read before a change cannot be remembered after it.
        known = self._known
        if (value := known.get(key)) is None and (value := self._look_up(key)) is not None:
            known[key] = value
        return value

    def forget(self) -> None:
        self._known: dict[str, Value] = {}
        self._since = self._now()
