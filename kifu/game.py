"""What a game gives the Table: pure functions over immutable values. See `docs/adding-a-game.md`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Generic, Self, TypeVar, get_args

from marshmallow import ValidationError
from msgspec import Struct

from domain import forms
from domain.chance import Chance
from domain.refusals import Malformed

LISTED_AT_MOST = 1000


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's options. Every field has a default."""

    def settled(self, seats: int) -> Self:
        """These options with the defaults that depend on the number of seats filled in."""
        return self


class Action(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    """What a seat sends. Each kind sets `tag` to its fixed stored name."""

    def stored(self) -> Self:
        """This action in its one stored form. Raises `Malformed` for a shape that its annotations cannot rule out."""
        return self


class Fact(Struct, frozen=True, kw_only=True, tag_field="type", forbid_unknown_fields=True):
    """Something that happened. `to` is its audience: `None` for everyone, else seats, and `()` for nobody."""

    to: tuple[int, ...] | None = None


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    """How a game ended. `ranks` has a competition rank for each seat: 1 is best, and equal seats share a rank."""

    reason: str
    ranks: tuple[int, ...]
    scores: tuple[int | tuple[int, ...], ...] | None


class Choices(Struct, frozen=True):
    legal: tuple[Action, ...]
    exhaustive: bool


State = TypeVar("State")
GameOptions = TypeVar("GameOptions", bound=Options)
GameAction = TypeVar("GameAction", bound=Action)
GameFact = TypeVar("GameFact", bound=Fact)


@dataclass(frozen=True, eq=False)
class Game(Generic[State, GameOptions, GameAction, GameFact]):
    id: str
    title: str
    version: int
    seat_counts: range
    options: type[GameOptions]
    actions: object
    """The union of the game's kinds of action."""
    facts: object
    """The union of the game's kinds of fact."""
    codes: tuple[str, ...]
    """Every code that `decide` can refuse with, in the order that they are tried."""

    initial: Callable[[int, GameOptions], State]
    """The state before any fact, for a number of seats."""
    start: Callable[[int, GameOptions, Chance], Sequence[GameFact]]
    decide: Callable[[State, int, GameAction, Chance], Sequence[GameFact]]
    """The only place that judges: the facts of a waiting seat's action, or an `IllegalMove`."""
    evolve: Callable[[State, GameFact], State]
    """Never judges, never draws, and never fails on a stored fact."""
    waiting: Callable[[State], tuple[int, ...]]
    legal: Callable[[State, int], Iterator[GameAction]]
    """A waiting seat's actions, each once and in stored form. Only the first `LISTED_AT_MOST` are ever asked for."""
    result: Callable[[State], Result | None]
    lists_all: Callable[[State, int], bool] = lambda state, seat: True
    """False where `legal` gives only some of what `decide` would accept."""

    def after(self, state: State, facts: Iterable[GameFact]) -> State:
        for fact in facts:
            state = self.evolve(state, fact)
        return state

    def choices(self, state: State, seat: int) -> Choices:
        listed = tuple(islice(self.legal(state, seat), LISTED_AT_MOST + 1))
        return Choices(listed[:LISTED_AT_MOST], len(listed) <= LISTED_AT_MOST and self.lists_all(state, seat))

    def read_options(self, typed: object, seats: int) -> GameOptions:
        return forms.read(self.options, typed, at="options").settled(seats)

    def read_action(self, typed: object) -> GameAction:
        if not isinstance(typed, dict):
            raise Malformed({"action": ["Must be an object with a type."]})
        try:
            name = self._action_name.deserialize(typed.get("type", ""))
        except ValidationError as error:
            raise Malformed(forms.by_path(error.messages, "action.type")) from None
        return forms.read(self.action_kinds[str(name)], typed, at="action").stored()

    @cached_property
    def action_kinds(self) -> dict[str, type[GameAction]]:
        return {type_name(kind): kind for kind in get_args(self.actions)}

    @cached_property
    def _action_name(self) -> forms.Name:
        return forms.Name(self.action_kinds)


AnyGame = Game[Any, Any, Any, Any]


def type_name(kind: type[Struct]) -> str:
    return str(kind.__struct_config__.tag)


def competition_ranks(merits: Sequence[Any]) -> tuple[int, ...]:
    """A rank for each seat, where a higher merit is better: `[9, 7, 7, 2]` gives `(1, 2, 2, 4)`."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


Item = TypeVar("Item")


def replaced(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
