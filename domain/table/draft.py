"""The entries of one write, before they are stored."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

from msgspec.structs import replace

from domain.canonical import stamp
from domain.table.aggregate import Table
from domain.table.entries import CHAIN_START, AnyEntry, Opened, chained
from domain.table.evolve import evolve, opening

Added = TypeVar("Added", bound=AnyEntry)


class Draft:
    """Numbers, timestamps and hashes each new entry, and applies it to `table`. All are stored, or none."""

    def __init__(self, table: Table, now: int) -> None:
        self.table = table
        self.parent, self.parent_n = table.hash, table.n
        """The hash and the number of the last entry that is stored."""
        # The clock may have been set back since the last entry.
        self.now = max(now, table.at)
        self.entries: list[AnyEntry] = []

    @classmethod
    def opening(cls, server_seed: bytes, now: int, **terms: Any) -> Self:
        entry: Opened[Any] = Opened(n=1, at=stamp(now), **terms)
        entry = replace(entry, hash=chained(server_seed, CHAIN_START, entry))
        draft = cls(opening(entry, server_seed), now)
        draft.entries.append(entry)
        return draft

    def add(self, kind: Callable[..., Added], *contents: object) -> Added:
        entry = kind(*contents, n=self.table.n + 1, at=stamp(self.now))
        entry = replace(entry, hash=chained(self.table.server_seed, self.table.hash, entry))
        self.table = evolve(self.table, entry)
        self.entries.append(entry)
        return entry
