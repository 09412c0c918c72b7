"""A short-lived cache for the lookups that nearly every request makes: tokens and names."""

from collections.abc import Callable, Collection, Mapping
from threading import Lock
from typing import Generic, TypeVar

from cachetools import TTLCache

from domain.canonical import SECOND
from domain.scheduling import offload

Value = TypeVar("Value")

# A process clears its cache when it makes a change. Other processes see a new name or a revoked token after this long.
CACHED_FOR = SECOND
_MOST_CACHED = 10_000


class LookupCache(Generic[Value]):
    """Caches what `load` finds. It is timed by a monotonic clock, so setting the wall clock back extends nothing."""

    def __init__(self, load: Callable[[list[str]], Mapping[str, Value]], monotonic: Callable[[], int]) -> None:
        self._load = load
        self._monotonic = monotonic
        self._lock = Lock()
        self._now = 0
        self.clear()

    def get(self, keys: Collection[str]) -> dict[str, Value]:
        """Returns the value of each key that has one."""
        # If `clear` runs during the load, the possibly stale values go into the cache that it discarded.
        cache, started = self._cache, self._monotonic()
        found, missing = {}, []
        with self._lock:
            self._now = started
            for key in keys:
                try:
                    found[key] = cache[key]
                except KeyError:
                    missing.append(key)
        if missing:
            found.update(loaded := offload(lambda: self._load(missing)))
            with self._lock:
                # A value's age counts from before it was loaded, however long that took.
                self._now = started
                cache.update(loaded)
        return found

    def clear(self) -> None:
        self._cache: TTLCache[str, Value] = TTLCache(_MOST_CACHED, CACHED_FOR, lambda: self._now)
