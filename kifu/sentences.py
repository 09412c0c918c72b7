"""What a game gives the views: its state as one viewer knows it, and a sentence for each fact."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct

from domain.games.contract import GameFact, State
from projections.views.viewer import Viewer

Seen = TypeVar("Seen", bound=Struct)


@dataclass(frozen=True)
class GameView(Generic[State, GameFact, Seen]):
    shape: type[Seen]
    """The type of a view's `state`. Its `secrets` field, if it has one, is filled for `all` alone."""
    see: Callable[[State, Viewer], Seen]
    """Built by adding what the viewer may know, never by deleting from the whole state."""
    tell: Callable[[GameFact, Sequence[str]], str]
    """One sentence for a fact, in the third person, given each seat's name."""


AnyGameView = GameView[Any, Any, Any]


def listed(words: Sequence[str]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
