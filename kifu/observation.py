"""All that a bot is told."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, Generic, Self

from domain.games.contract import AnyGame, Fact, GameAction, GameFact, GameOptions, Options
from projections.views.games import GAME_VIEWS
from projections.views.games.contract import Seen
from projections.views.viewer import Viewer


@dataclass(frozen=True)
class Sight(Generic[Seen, GameOptions, GameAction, GameFact]):
    game: str
    seat: int
    options: GameOptions
    state: Seen
    """The `state` of the seat's view."""
    legal: Sequence[GameAction]
    feed: Callable[[], Sequence[GameFact]]
    """Every fact addressed to the seat so far, oldest first. It is read from storage, so call it once, if at all."""

    def portable(self) -> Self:
        """With the feed already read, so that it can be sent to another process."""
        return replace(self, feed=partial(tuple, self.feed()))


AnySight = Sight[Any, Any, Any, Any]
Strategy = Callable[[AnySight, Random], Any]
"""Gives a legal action in stored form. The `Random` is the bot's own dice."""


def sight_of(
    game: AnyGame, options: Options, state: object, seat: int, facts: Callable[[], Sequence[Fact]]
) -> AnySight:
    """What `seat` knows, given the whole state and a way to read every fact so far."""
    viewer = Viewer(seat)
    seen = GAME_VIEWS[game.id].see(state, viewer)
    return Sight(game.id, seat, options, seen, game.choices(state, seat).legal, lambda: viewer.audible(facts()))
