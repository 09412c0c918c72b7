"""All that a bot is told."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from kifu.values import Action, GameAction, GameFact, GameOptions

Seen = TypeVar("Seen")


@dataclass(frozen=True)
class Observation(Generic[Seen, GameOptions, GameAction, GameFact]):
    """What a person in the bot's seat could fetch."""

    game: str
    seat: int
    options: GameOptions
    state: Seen
    """What the game's `see` gives the seat."""
    legal: Sequence[GameAction]
    feed: Callable[[], Sequence[GameFact]]
    """Every fact addressed to the seat so far, oldest first. It is read from storage, so call it only if needed."""


AnyObservation = Observation[Any, Any, Any, Any]
Bot = Callable[[AnyObservation, Random], Action]
"""Gives a legal action. It takes all its luck from the generator, reads no clock, and keeps nothing between calls."""
