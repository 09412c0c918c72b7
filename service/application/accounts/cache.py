"""A short-lived cache for the lookups that nearly every request makes: tokens and names."""

from collections.abc import Callable, Collection, Hashable, Mapping
from itertools import islice
from typing import Generic, TypeVar

from domain.canonical import SECOND
from domain.scheduling import offload

Value = TypeVar("Value")

# A process clears its cache when it makes a change. Other processes see a new name or a revoked token after this long.
CACHED_FOR = SECOND
_RELOADED_AT_ONCE = 500


class _Period(Generic[Value]):
    """The values that were loaded since `began`, and the keys that were asked for in the period before."""

    def __init__(self, began: int, likely: Collection[str]) -> None:
        self.began = began
        self.likely = likely
        self.values: dict[str, Value] = {}
        self.asked: set[str] = set()


class LookupCache(Generic[Value]):
    """Caches what `load` finds, until the end of the present second of a monotonic clock.

    Everything expires together, so that one query can reload all that is in use. Expiring each key by itself costs a
    busy server a query and a trip to another thread for every player, every second.
    """

    def __init__(self, load: Callable[[list[str]], Mapping[str, Value]], monotonic: Callable[[], int]) -> None:
        self._load = load
        self._monotonic = monotonic
        self._period: _Period[Value] = _Period(monotonic(), ())

    def get(self, keys: Collection[str]) -> dict[str, Value]:
        """Returns the value of each key that has one."""
        # If `clear` runs during the load, the possibly stale values go into the period that it ended.
        period = self._current()
        values = period.values
        if missing := [key for key in keys if key not in values]:
            likely, period.likely = period.likely, ()
            values.update(offload(lambda: self._load([*{*missing, *likely}])))
        found = {key: values[key] for key in keys if key in values}
        period.asked.update(found)
        return found

    def version(self) -> Hashable:
        """A value that changes whenever the cached values expire or are cleared."""
        return self._current()

    def clear(self) -> None:
        self._period = _Period(self._monotonic(), list(islice(self._period.asked.copy(), _RELOADED_AT_ONCE)))

    def _current(self) -> _Period[Value]:
        if self._monotonic() - self._period.began >= CACHED_FOR:
            self.clear()
        return self._period
