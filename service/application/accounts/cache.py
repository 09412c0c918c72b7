"""Remembering what nearly every request asks the database."""

from collections.abc import Callable, Collection, Mapping
from typing import Generic, TypeVar

from domain.canonical import SECOND

Value = TypeVar("Value")

# This process forgets at once what it changes itself. Others see a new name or a revoked token after this long.
REMEMBERED_FOR = SECOND


class Memo(Generic[Value]):
    """Forgets everything together, which takes no lock and bounds its size."""

    def __init__(self, look_up: Callable[[list[str]], Mapping[str, Value]], now: Callable[[], int]) -> None:
        self._look_up = look_up
        self._now = now
        self.forget()

    def get(self, keys: Collection[str]) -> dict[str, Value]:
        """Those of `keys` that have a value."""
        if not 0 <= self._now() - self._since < REMEMBERED_FOR:
            self.forget()
        # Held here, so that what was read before a change cannot be remembered after it.
        known = self._known
        if missing := [key for key in keys if key not in known]:
            known.update(self._look_up(missing))
        return {key: known[key] for key in keys if key in known}

    def forget(self) -> None:
        self._known: dict[str, Value] = {}
        self._since = self._now()
