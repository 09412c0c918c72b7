"""A game with one kind of action, one kind of fact and no optional part, and with names that Kifu uses too."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from kifu import Action, Fact, Game, Options, Result, competition_ranks, one_of


class Rules(Options, frozen=True):
    lowest_wins: bool = False
    bonus: int = 0
    sides: Literal[6, 20] = 6
    cup: Annotated[str, one_of(["tin", "leather"]), Meta(description="What the dice are in.")] = "tin"


class Roll(Action, frozen=True, tag="roll"):
    twice: bool
    hand: Literal["left", "right"] = field(name="with", default="left")


class Receipt(Struct, frozen=True):
    key: int
    default: int


class Moved(Fact, frozen=True, tag="rolled"):
    seat: int
    at: Receipt


class State(Struct, frozen=True):
    seats: int
    options: Rules
    totals: tuple[int, ...] = ()


class Page(Struct, frozen=True):
    totals: tuple[int, ...]


def decide(state, seat, action, chance):
    total = sum(chance.roll(f"seat:{seat}", 1 + action.twice, state.options.sides))
    return [Moved(seat, Receipt(total, state.options.bonus))]


def result(state):
    merits = [-total if state.options.lowest_wins else total for total in state.totals]
    return Result("rolled", competition_ranks(merits), state.totals) if len(merits) == state.seats else None


def see(state, viewer) -> Page:
    return Page(state.totals)


GAME = Game(
    id="high-roll",
    title="High Roll",
    seat_counts=range(2, 9),
    options=Rules,
    actions=Roll,
    facts=Moved,
    initial=State,
    start=lambda seats, options, chance: [],
    decide=decide,
    evolve=lambda state, fact: State(state.seats, state.options, (*state.totals, fact.at.key)),
    waiting=lambda state: () if result(state) else (len(state.totals),),
    legal=lambda state, seat: [Roll(twice, hand) for twice in (False, True) for hand in ("left", "right")],
    result=result,
    see=see,
)
