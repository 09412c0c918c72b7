"""Everything random in a game, derived from seeds that the record reveals. `docs/record-format.md` defines it."""

import hmac
import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Self, TypeVar

import msgspec

T = TypeVar("T")

_WORDS = 2**32
_RESERVED_PREFIX = "bot:"


class Chance:
    """A game must not use one label twice: the same label always gives the same numbers."""

    def __init__(self, deal_key: bytes) -> None:
        self.deal_key = deal_key

    @classmethod
    def from_seeds(cls, server_seed: bytes, seat_seeds: Sequence[str]) -> Self:
        return cls(hmac.digest(server_seed, b"deal:" + msgspec.json.encode(seat_seeds), "sha256"))

    def below(self, label: str, bound: int) -> int:
        """A number from 0 to `bound - 1`."""
        return _next_below(self._words(label), bound)

    def roll(self, label: str, dice: int, sides: int = 6) -> tuple[int, ...]:
        """The faces of `dice` dice, each from 1 to `sides`."""
        words = self._words(label)
        return tuple(1 + _next_below(words, sides) for _ in range(dice))

    def shuffle(self, label: str, items: Iterable[T]) -> tuple[T, ...]:
        """The items in a random order."""
        shuffled = list(items)
        words = self._words(label)
        for i in range(len(shuffled) - 1, 0, -1):
            j = _next_below(words, i + 1)
            shuffled[i], shuffled[j] = shuffled[j], shuffled[i]
        return tuple(shuffled)

    def _words(self, label: str) -> Iterator[int]:
        if label.startswith(_RESERVED_PREFIX):
            raise ValueError(f'Labels that begin "{_RESERVED_PREFIX}" are reserved for bots.')
        return self._stream(label)

    def _stream(self, label: str) -> Iterator[int]:
        for block in count():
            yield from struct.unpack(">8I", hmac.digest(self.deal_key, f"{label}:{block}".encode(), "sha256"))


def _next_below(words: Iterator[int], bound: int) -> int:
    if not 1 <= bound <= _WORDS:
        raise ValueError(f"A bound or a number of sides must be from 1 to {_WORDS}.")
    unbiased = _WORDS - _WORDS % bound
    return next(word for word in words if word < unbiased) % bound
