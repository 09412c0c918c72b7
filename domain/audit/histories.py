"""Finds tables of which one key has sealed more than one history: a forgery, or a restore from a backup."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec import Struct


class SealedHistory(Struct, frozen=True):
    """A record whose seal is good. `hashes` has one for each entry, and `restores` the `restored` entries' numbers."""

    table: str
    key: str
    hashes: tuple[str, ...]
    restores: tuple[int, ...]


class TwoHistories(Struct, frozen=True):
    """`records` are two positions in the list that was given, and `n` is the first entry in which they differ.

    `restored` is whether either has a `restored` entry there, as it does if the server was put back to a backup.
    """

    table: str
    key: str
    records: tuple[int, int]
    n: int
    restored: bool


def two_histories(histories: Sequence[SealedHistory | None]) -> list[TwoHistories]:
    """Pairs each record with the first of its table and key, if their last hashes differ."""
    first: dict[tuple[str, str], tuple[int, SealedHistory]] = {}
    found = []
    for position, history in enumerate(histories):
        if history is None:
            continue
        earlier_position, earlier = first.setdefault((history.table, history.key), (position, history))
        if earlier.hashes[-1] != history.hashes[-1]:
            n = next(n for n, (a, b) in enumerate(zip_longest(earlier.hashes, history.hashes), 1) if a != b)
            restored = n in earlier.restores or n in history.restores
            found.append(TwoHistories(history.table, history.key, (earlier_position, position), n, restored))
    return found
