"""Explains one entry: who made it, when, and from what position. It shows secrets, so the table must be over."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

from msgspec import Struct

from domain.audit.bot_moves import made_again
from domain.audit.player_signatures import signature_fault
from domain.bots import RunBot, attempt
from domain.canonical import stamp
from domain.refusals import NotFound
from domain.table.aggregate import Table, evolve, opening
from domain.table.entries import AnyEntry, By, Extended, Forfeited, Joined, Level, Moved, Opened, Resigned, Restored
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


class Signer(Struct, frozen=True):
    """The key that signed an entry, having seen the table up to entry `seen`. `good` is whether the signature holds.

    `signed_join` is whether the same key signed the join of the seat's player.
    """

    key: str
    seen: int
    good: bool
    signed_join: bool


class BotRun(Struct, frozen=True):
    """The bot that a move names, and the `action` that it gives when run again. `same` is whether that is the move.

    Both are null if the move names no `maker`, or one that cannot be run here.
    """

    maker: str | None
    same: bool | None
    action: Any


class Explanation(Struct, frozen=True):
    """`seats` are those that moved, left or were given time. `happened` has a sentence for each fact, secret or not.

    `signed` is null unless the entry has a player's signature, and `bot` unless it is a move that a bot chose.
    """

    n: int
    at: Time
    type: str
    text: str
    by: By | None
    action: Any
    happened: tuple[str, ...]
    seats: tuple[Standpoint, ...]
    signed: Signer | None
    bot: BotRun | None


def explain(
    entries: Sequence[AnyEntry], server_seed: bytes, n: int, names: Mapping[str, str], run_strong: RunBot = attempt
) -> Explanation:
    """Explains entry `n` without applying it. `entries` start at the table's first. `names` are by player id."""
    if not 1 <= n <= len(entries):
        raise NotFound("entry")
    opened, entry = entries[0], entries[n - 1]
    assert isinstance(opened, Opened)
    before = reduce(evolve, entries[1 : n - 1], opening(opened, server_seed))
    told = Feed(before, ALL, names).item(entry)
    by, action = (entry.by, entry.action) if isinstance(entry, Moved) else (None, None)
    seats = tuple(_standpoint(before, seat, action, names) for seat in _concerned(before, entry))
    signed, bot = _signer(before, entry, entries), _bot_run(before, entry, entries, run_strong)
    return Explanation(
        n, entry.at, told["type"], told["text"], by, action, _sentences(told["facts"]), seats, signed, bot
    )


def _signer(before: Table, entry: AnyEntry, entries: Sequence[AnyEntry]) -> Signer | None:
    if not isinstance(entry, Joined | Moved | Resigned) or entry.signed is None:
        return None
    key = entry.signed.key
    joins = [entry] if isinstance(entry, Joined) else [before.seats[seat].joined for seat in _concerned(before, entry)]
    signed_join = any(join and join.signed and join.signed.key == key for join in joins)
    return Signer(key, entry.signed.seen, signature_fault(entries, entry) is None, signed_join)


def _bot_run(before: Table, entry: AnyEntry, entries: Sequence[AnyEntry], run_strong: RunBot) -> BotRun | None:
    if not isinstance(entry, Moved) or entry.by == "player":
        return None
    action = made_again(before, entry, entries, run_strong)
    return BotRun(entry.bot, None if action is None else action == entry.action, action)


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
