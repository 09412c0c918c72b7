"""A small cache that is cheap enough for the path of every move."""

from collections.abc import Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class RecentValues(Generic[Value]):
    """Holds the last `size` values that were put, and up to as many before them. Threads can share it with no lock."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._newer: dict[Hashable, Value] = {}
        self._older: dict[Hashable, Value] = {}

    def get(self, key: Hashable) -> Value | None:
        found = self._newer.get(key)
        return self._older.get(key) if found is None else found

    def put(self, key: Hashable, value: Value) -> Value:
        if len(self._newer) >= self._size:
            self._older, self._newer = self._newer, {}
        self._newer[key] = value
        return value
