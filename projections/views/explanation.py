"""Explains one entry: who made it, when, and from what position. It shows secrets, so the table must be over."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

from msgspec import Struct

from domain.canonical import stamp
from domain.refusals import NotFound
from domain.table.aggregate import Table, evolve, opening
from domain.table.entries import AnyEntry, By, Extended, Forfeited, Level, Moved, Opened, Resigned, Restored
from kifu import Viewer
from kifu.viewer import ALL
from projections.views.feed import Feed
from projections.views.table import Time, seat_names


class PutDecision(Struct, frozen=True):
    """`deadline` counts every extension before the entry. `alternatives` are the legal actions that were not played."""

    id: int
    opened_at: Time
    deadline: Time | None
    alternatives: tuple[Any, ...]
    exhaustive: bool


class Standpoint(Struct, frozen=True):
    """A seat just before the entry. `state` is what it could see, and `timeouts` how many it had had in a row."""

    seat: int
    name: str
    player: str | None
    level: Level | None
    timeouts: int
    decision: PutDecision | None
    state: Any


class Explanation(Struct, frozen=True):
    """`seats` are those that moved, left or were given time. `happened` has a sentence for each fact, secret or not."""

    n: int
    at: Time
    type: str
    text: str
    by: By | None
    action: Any
    happened: tuple[str, ...]
    seats: tuple[Standpoint, ...]


def explain(entries: Sequence[AnyEntry], server_seed: bytes, n: int, names: Mapping[str, str]) -> Explanation:
    """Explains entry `n` without applying it. `entries` start at the table's first. `names` are by player id."""
    if not 1 <= n <= len(entries):
        raise NotFound("entry")
    opened, entry = entries[0], entries[n - 1]
    assert isinstance(opened, Opened)
    before = reduce(evolve, entries[1 : n - 1], opening(opened, server_seed))
    told = Feed(before, ALL, names).item(entry)
    by, action = (entry.by, entry.action) if isinstance(entry, Moved) else (None, None)
    seats = tuple(_standpoint(before, seat, action, names) for seat in _concerned(before, entry))
    return Explanation(n, entry.at, told["type"], told["text"], by, action, _sentences(told["facts"]), seats)


def _sentences(facts: Sequence[Mapping[str, str]]) -> tuple[str, ...]:
    return tuple(fact["text"] for fact in facts)


def _concerned(before: Table, entry: AnyEntry) -> Sequence[int]:
    match entry:
        case Moved(seat=seat):
            return (seat,)
        case Resigned(seats=seats) | Forfeited(seats=seats):
            return seats
        case Extended() | Restored():
            return [decision.seat for decision in before.decisions if decision.deadline is not None]
        case _:
            return ()


def _standpoint(table: Table, number: int, played: object, names: Mapping[str, str]) -> Standpoint:
    seat, name = table.seats[number], seat_names(table, names)[number]
    state = table.game.see(table.state, Viewer(number))
    return Standpoint(number, name, seat.player, seat.level, seat.timeouts, _decision(table, number, played), state)


def _decision(table: Table, seat: int, played: object) -> PutDecision | None:
    decision = table.decision_of(seat)
    if decision is None:
        return None
    choices = table.game.choices(table.state, seat)
    deadline = None if decision.deadline is None else stamp(decision.deadline)
    alternatives = tuple(action for action in choices.legal if action != played)
    return PutDecision(decision.id, stamp(decision.opened_at), deadline, alternatives, choices.exhaustive)
