"""What a game's test kit is written with. `import kifu` does not load it."""

from collections.abc import Iterable
from typing import TypeVar

__all__ = ["swapped"]

T = TypeVar("T")


def swapped(items: Iterable[T], i: int, j: int) -> list[T]:
    """A copy of `items` in which those at `i` and `j` have changed places."""
    copy = list(items)
    copy[i], copy[j] = copy[j], copy[i]
    return copy
