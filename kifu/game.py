"""One version of a game: pure functions over immutable values, and its optional parts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from inspect import isroutine
from itertools import islice
from pathlib import Path
from typing import Any, Generic, TypeVar, get_type_hints

from marshmallow import ValidationError
from msgspec import Struct

from kifu import forms
from kifu.chance import Chance
from kifu.declaration import mistakes
from kifu.errors import DeclarationError, Malformed
from kifu.observation import AnyObservation, Bot, Observation
from kifu.parts import Drawing, Parts
from kifu.sentences import default_sentence
from kifu.values import Action, Fact, GameAction, GameFact, GameOptions, Options, Result, kinds_in, type_name
from kifu.viewer import Viewer

LISTED_AT_MOST = 1000
# The largest whole number that every JSON reader holds exactly.
_LARGEST_OPTION = 2**53 - 1

State = TypeVar("State")


class Choices(Struct, frozen=True):
    legal: tuple[Action, ...]
    exhaustive: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Generic[State, GameOptions, GameAction, GameFact]):
    """One version of a game's rules, with all that belongs to it. Raises `DeclarationError` for a mistake."""

    id: str
    title: str
    version: int = 1
    seat_counts: range
    options: type[GameOptions] = Options  # type: ignore[assignment]
    slow_options: GameOptions | None = None
    """The options that are suggested for play over days, if the defaults would take more than a month."""
    actions: object
    """The game's kind of action, or the union of its kinds."""
    facts: object
    """The game's kind of fact, or the union of its kinds."""
    codes: tuple[str, ...] = ()
    """Every code that `decide` can refuse with, in the order that they are tried."""
    list_order: int = 1000
    """Games are listed by this, and then by id."""

    initial: Callable[[int, GameOptions], State]
    """The state before any fact, for a number of seats."""
    start: Callable[[int, GameOptions, Chance], Sequence[GameFact]]
    decide: Callable[[State, int, GameAction, Chance], Sequence[GameFact]]
    """The only place that judges: the facts of a waiting seat's action, or an `IllegalMove`."""
    evolve: Callable[[State, GameFact], State]
    """Never judges, never draws, and never fails on a stored fact."""
    waiting: Callable[[State], tuple[int, ...]]
    legal: Callable[[State, int], Iterable[GameAction]]
    """A waiting seat's actions, each once and in stored form. Only the first `LISTED_AT_MOST` are ever asked for."""
    result: Callable[[State], Result | None]
    lists_all: Callable[[State, int], bool] = lambda state, seat: True
    """False where `legal` gives only some of what `decide` would accept."""

    see: Callable[[State, Viewer], object]
    """The `state` of a view. Build it by adding what the viewer may know, never by deleting from the whole state."""
    tell: Callable[[GameFact, Sequence[str]], str | None] = lambda fact, names: None
    """One sentence for a fact, in the third person, given each seat's name. None gives the fact's name and fields."""

    # Each of these is the thing itself, or its import path ("package.module:name"). Read them through `parts`.
    basic_bot: Bot | str | None = None
    strong_bot: Bot | str | None = None
    draw: Drawing | str | None = None
    kit: object = None
    web: Path | None = None
    """The folder of the browser's drawing."""

    bot_versions: Mapping[str, int] = field(default_factory=dict)
    """The version of the `basic` and the `strong` bot. The audit runs a bot again only if it has one."""

    def __post_init__(self) -> None:
        if found := list(mistakes(self)):
            raise DeclarationError(f"In the declaration of {self.id!r}: {' '.join(found)}")

    @cached_property
    def parts(self) -> Parts:
        return Parts(self.id, {name: getattr(self, name) for name in ("basic_bot", "strong_bot", "draw", "kit", "web")})

    @cached_property
    def view_type(self) -> Any:
        """The return annotation of `see`, which describes a view's `state` in the API."""
        return get_type_hints(self.see, include_extras=True).get("return", Any) if isroutine(self.see) else Any

    def sentence(self, fact: GameFact, names: Sequence[str]) -> str:
        return self.tell(fact, names) or default_sentence(fact)

    def observe(
        self, options: GameOptions, state: State, seat: int, facts: Callable[[], Sequence[Fact]]
    ) -> AnyObservation:
        """What `seat` knows, given the whole state and a way to read every fact so far."""
        viewer, legal = Viewer(seat), self.choices(state, seat).legal
        return Observation(self.id, seat, options, self.see(state, viewer), legal, lambda: viewer.audible(facts()))

    def after(self, state: State, facts: Iterable[GameFact]) -> State:
        for fact in facts:
            state = self.evolve(state, fact)
        return state

    def choices(self, state: State, seat: int) -> Choices:
        listed = tuple(islice(self.legal(state, seat), LISTED_AT_MOST + 1))
        return Choices(listed[:LISTED_AT_MOST], len(listed) <= LISTED_AT_MOST and self.lists_all(state, seat))

    def read_options(self, typed: object, seats: int) -> GameOptions:
        options = forms.read(self.options, typed, at="options")
        for name in options.__struct_fields__:
            if isinstance(value := getattr(options, name), int) and abs(value) > _LARGEST_OPTION:
                raise Malformed({f"options.{name}": [f"Must be between -{_LARGEST_OPTION} and {_LARGEST_OPTION}."]})
        return options.settled(seats)

    def read_action(self, typed: object, at: str = "action") -> GameAction:
        """Returns the action in its stored form, or raises `Malformed`. `at` is its path in the request."""
        if not isinstance(typed, dict):
            raise Malformed({at: ["Must be an object with a type."]})
        try:
            name = self._action_name.deserialize(typed.get("type", ""))
        except ValidationError as error:
            raise Malformed(forms.by_path(error.messages, f"{at}.type")) from None
        return forms.read(self.action_kinds[str(name)], typed, at=at).stored()

    @cached_property
    def action_kinds(self) -> dict[str, type[GameAction]]:
        return {type_name(kind): kind for kind in kinds_in(self.actions)}

    @cached_property
    def fact_kinds(self) -> dict[str, type[GameFact]]:
        return {type_name(kind): kind for kind in kinds_in(self.facts)}

    @cached_property
    def _action_name(self) -> forms.Name:
        return forms.Name(self.action_kinds)


AnyGame = Game[Any, Any, Any, Any]
