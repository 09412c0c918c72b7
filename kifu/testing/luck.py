"""Kinds of `Chance` for tests: seeded, rigged and recording."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from kifu.chance import Chance

T = TypeVar("T")

Rigs = Mapping[str, Callable[[Any], Any]]
"""For each label, a function from the result that chance would have given to the one that it gives."""


def chance_of(seed: object) -> Chance:
    return Chance(hashlib.sha256(str(seed).encode()).digest())


class Rigged(Chance):
    """Gives what `honest` gives, except for the labels in `rigs`."""

    def __init__(self, honest: Chance, rigs: Rigs) -> None:
        super().__init__(honest.deal_key)
        self._honest = honest
        self._rigs = rigs

    def below(self, label: str, bound: int) -> int:
        number = self._honest.below(label, bound)
        return int(self._rigs[label](number)) if label in self._rigs else number

    def roll(self, label: str, dice: int, sides: int = 6) -> tuple[int, ...]:
        faces = self._honest.roll(label, dice, sides)
        return tuple(self._rigs[label](faces)) if label in self._rigs else faces

    def shuffle(self, label: str, items: Iterable[T]) -> tuple[T, ...]:
        shuffled = self._honest.shuffle(label, items)
        return tuple(self._rigs[label](shuffled)) if label in self._rigs else shuffled


@dataclass(frozen=True)
class Draw:
    """One call of a method of `Chance`."""

    method: Literal["below", "roll", "shuffle"]
    label: str
    outcome: tuple[Any, ...]
    bound: int = 0
    """The bound of `below`, or the sides of `roll`."""


class Recording(Chance):
    """Gives what `honest` gives, and appends each call to `draws`."""

    def __init__(self, honest: Chance) -> None:
        super().__init__(honest.deal_key)
        self._honest = honest
        self.draws: list[Draw] = []

    def below(self, label: str, bound: int) -> int:
        number = self._honest.below(label, bound)
        self.draws.append(Draw("below", label, (number,), bound))
        return number

    def roll(self, label: str, dice: int, sides: int = 6) -> tuple[int, ...]:
        faces = self._honest.roll(label, dice, sides)
        self.draws.append(Draw("roll", label, faces, sides))
        return faces

    def shuffle(self, label: str, items: Iterable[T]) -> tuple[T, ...]:
        shuffled = self._honest.shuffle(label, items)
        self.draws.append(Draw("shuffle", label, shuffled))
        return shuffled
