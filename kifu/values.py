"""The base classes of a game's options, actions and facts, and its result."""

from collections.abc import Sequence
from types import UnionType
from typing import Any, Self, TypeVar, Union, get_args, get_origin

from msgspec import Struct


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


GameOptions = TypeVar("GameOptions", bound=Options)
GameAction = TypeVar("GameAction", bound=Action)
GameFact = TypeVar("GameFact", bound=Fact)


def kinds_in(union: object) -> tuple[Any, ...]:
    """The members of a union, or the one class that stands in place of a union."""
    return get_args(union) if get_origin(union) in (Union, UnionType) else (union,)


def type_name(kind: type[Struct]) -> str:
    """The `type` under which an action or fact of this class is stored."""
    return str(kind.__struct_config__.tag)


def competition_ranks(merits: Sequence[Any]) -> tuple[int, ...]:
    """A rank for each seat, where a higher merit is better: `[9, 7, 7, 2]` gives `(1, 2, 2, 4)`."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


Item = TypeVar("Item")


def replaced(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    """A copy of `items` with `item` at `index`."""
    return (*items[:index], item, *items[index + 1 :])
