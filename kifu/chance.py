"""Everything random in a game, derived from seeds that the record reveals. `docs/record-format.md` defines it."""

import hashlib
import hmac
import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Self, TypeVar

from domain.canonical import jcs

T = TypeVar("T")

_WORDS = 2**32


def commitment(server_seed: bytes) -> str:
    return hashlib.sha256(server_seed).hexdigest()


class Chance:
    """A game must not use one label twice: the same label always gives the same numbers."""

    def __init__(self, deal_key: bytes) -> None:
        self.deal_key = deal_key

    @classmethod
    def from_seeds(cls, server_seed: bytes, seat_seeds: Sequence[str]) -> Self:
        return cls(hmac.digest(server_seed, b"deal:" + jcs(seat_seeds), "sha256"))

    def below(self, label: str, bound: int) -> int:
        return _next_below(self._words(label), bound)

    def shuffle(self, label: str, items: Iterable[T]) -> tuple[T, ...]:
        shuffled = list(items)
        words = self._words(label)
        for i in range(len(shuffled) - 1, 0, -1):
            j = _next_below(words, i + 1)
            shuffled[i], shuffled[j] = shuffled[j], shuffled[i]
        return tuple(shuffled)

    def _words(self, label: str) -> Iterator[int]:
        for block in count():
            yield from struct.unpack(">8I", hmac.digest(self.deal_key, f"{label}:{block}".encode(), "sha256"))


def _next_below(words: Iterator[int], bound: int) -> int:
    unbiased = _WORDS - _WORDS % bound
    return next(word for word in words if word < unbiased) % bound
