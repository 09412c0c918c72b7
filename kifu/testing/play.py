"""Plays a game with no table, server or clock around it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, Generic, Self, TypeVar

from kifu.chance import Chance
from kifu.errors import IllegalMove
from kifu.game import AnyGame
from kifu.observation import AnyObservation, Bot
from kifu.testing.luck import Rigged, Rigs, chance_of
from kifu.values import Action, Fact, Options, Result
from kifu.viewer import Viewer

State = TypeVar("State")


@dataclass(frozen=True)
class Position(Generic[State]):
    """A game's whole state, and every fact that led to it.

    An action is given as a value, or as the `dict` that a player sends. `seat` defaults to the first waiting seat.
    """

    game: AnyGame
    options: Options
    state: State
    chance: Chance
    facts: tuple[Fact, ...] = ()

    @classmethod
    def dealt(cls, game: AnyGame, seats: int, seed: object = 0, **options: object) -> Self:
        """The position after the deal that `seed` gives."""
        return cls.started(game, seats, game.read_options(options, seats), chance_of(seed))

    @classmethod
    def started(cls, game: AnyGame, seats: int, options: Options, chance: Chance) -> Self:
        """The position after the deal that `chance` gives."""
        return cls(game, options, game.initial(seats, options), chance).told(game.start(seats, options, chance))

    @property
    def waiting(self) -> tuple[int, ...]:
        return self.game.waiting(self.state)

    @property
    def result(self) -> Result | None:
        return self.game.result(self.state)

    def told(self, facts: Iterable[Fact]) -> Self:
        """The position after `facts`."""
        new = tuple(facts)
        return type(self)(self.game, self.options, self.game.after(self.state, new), self.chance, self.facts + new)

    def decide(self, action: object, seat: int | None = None) -> list[Fact]:
        """The facts of an action. Raises `IllegalMove` if the game refuses it."""
        seat = self.waiting[0] if seat is None else seat
        assert seat in self.waiting, f"Seat {seat} is not waited for."
        read = self.game.read_action(action) if isinstance(action, dict) else action
        return list(self.game.decide(self.state, seat, read, self.chance))

    def after(self, action: object, seat: int | None = None) -> Self:
        """The position after an action."""
        return self.told(self.decide(action, seat))

    def refusal(self, action: object, seat: int | None = None) -> str:
        """The code with which an action is refused. Raises `AssertionError` if it is accepted."""
        try:
            self.decide(action, seat)
        except IllegalMove as refusal:
            return refusal.code
        raise AssertionError(f"{action!r} was accepted.")

    def legal(self, seat: int | None = None) -> tuple[Action, ...]:
        return self.game.choices(self.state, self.waiting[0] if seat is None else seat).legal

    def seen_by(self, viewer: Viewer | int | None) -> Any:
        """What `see` gives a viewer, a seat, or a spectator (`None`)."""
        return self.game.see(self.state, viewer if isinstance(viewer, Viewer) else Viewer(viewer))

    def observation(self, seat: int) -> AnyObservation:
        """What a bot in `seat` is given."""
        return self.game.observe(self.options, self.state, seat, lambda: self.facts)


AnyPosition = TypeVar("AnyPosition", bound=Position[Any])


def at_random(observation: AnyObservation, rng: Random) -> Action:
    """A bot that takes any legal action."""
    action: Action = rng.choice(observation.legal)
    return action


def played(
    position: AnyPosition, strategy: Bot = at_random, seed: int = 0
) -> Iterator[tuple[AnyPosition, int, Action] | tuple[AnyPosition, None, None]]:
    """Every position from this one to the game's end, each with the seat and the action that follow it."""
    rng = Random(seed)
    while position.waiting:
        seat = rng.choice(position.waiting)
        action = strategy(position.observation(seat), rng)
        yield position, seat, action
        position = position.after(action, seat)
    yield position, None, None


@dataclass(frozen=True)
class Story(Generic[State]):
    """A game as its luck and its moves, so that a test can change either and play it again."""

    game: AnyGame
    seats: int
    options: Options
    chance: Chance
    moves: tuple[tuple[int, Action], ...]
    """The seat and the action of each move."""

    @classmethod
    def played(cls, game: AnyGame, seats: int, seed: int, strategy: Bot = at_random, **options: object) -> Self:
        """A whole game, with every seat played by `strategy`."""
        start: Position[State] = Position.dealt(game, seats, seed, **options)
        moves = tuple((step[1], step[2]) for step in played(start, strategy, seed) if step[1] is not None)
        return cls(game, seats, start.options, start.chance, moves)

    def cut(self, length: int) -> Self:
        """This story with only its first `length` moves."""
        shorter = replace(self, moves=self.moves[:length])
        # Fills the cached property, so that the shared moves are not played again.
        vars(shorter)["_positions"] = self._positions[: len(shorter.moves) + 1]
        return shorter

    def rigged(self, rigs: Rigs) -> Self:
        """This story with other luck. `rigs` maps a label to a function from its result to the one wanted."""
        return replace(self, chance=Rigged(self.chance, rigs))

    def with_move(self, index: int, action: Action) -> Self:
        """This story with another action for the move at `index`."""
        return replace(self, moves=(*self.moves[:index], (self.moves[index][0], action), *self.moves[index + 1 :]))

    def positions(self) -> tuple[Position[State], ...]:
        """The position after the deal and after each move, up to the first move that is not legal."""
        return self._positions

    def end(self) -> Position[State] | None:
        """The position after all the moves, or None if one is not legal."""
        return self._positions[-1] if len(self._positions) > len(self.moves) else None

    def last(self) -> Position[State]:
        """The last of `positions()`."""
        return self._positions[-1]

    @cached_property
    def _positions(self) -> tuple[Position[State], ...]:
        found: list[Position[State]] = [Position.started(self.game, self.seats, self.options, self.chance)]
        for seat, action in self.moves:
            if seat not in found[-1].waiting:
                break
            try:
                found.append(found[-1].after(action, seat))
            except IllegalMove:
                break
        return tuple(found)
