"""A game's test kit: what the suite cannot work out from the rules. Every part is optional."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Self, TypeVar

from kifu.game import AnyGame
from kifu.testing.play import Position, Story

T = TypeVar("T")

TypedAction = Mapping[str, object]
"""An action as a player sends it, such as `{"type": "bid", "count": 2}`."""


@dataclass(frozen=True)
class Kit:
    options: Mapping[str, object]
    shortest_options: Mapping[str, object]
    assert_conserved: Callable[[Position[Any]], None] | None
    any_action: Callable[[Position[Any], int, Random], TypedAction] | None
    twin: Callable[[Story[Any], int | None, Random], Story[Any] | None] | None

    @classmethod
    def of(cls, game: AnyGame) -> Self:
        """The parts that the game's kit has, if it has one."""
        given = game.parts.kit
        functions = (getattr(given, name, None) for name in ("assert_conserved", "any_action", "twin"))
        options = getattr(given, "OPTIONS", {})
        return cls(options, getattr(given, "SHORTEST_OPTIONS", options), *functions)


def swapped(items: Iterable[T], i: int, j: int) -> list[T]:
    """A copy of `items` in which those at `i` and `j` have changed places."""
    copy = list(items)
    copy[i], copy[j] = copy[j], copy[i]
    return copy
