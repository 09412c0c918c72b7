"""Explains one entry: who made it, when, and from what position. It shows secrets, so the table must be over."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

from msgspec import Struct

from domain.audit.bot_moves import made_again
from domain.audit.player_signatures import signature_fault
from domain.bots import RunBot, attempt
from domain.canonical import millis, stamp
from domain.refusals import NotFound
from domain.table.aggregate import Table
from domain.table.entries import (
    BY_THE_PLAYER,
    AnyEntry,
    By,
    Extended,
    Forfeited,
    Joined,
    Level,
    Moved,
    Opened,
    Resigned,
    Restored,
    Vacation,
)
from domain.table.evolve import evolve, opening
from domain.table.signing import signature_of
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
    """A seat just before the entry. `state` is what it could see, and `timeouts` how many it had had in a row.

    `away_until` is the end of the latest time off that stopped its clock during the open decision.
    """

    seat: int
    name: str
    player: str | None
    level: Level | None
    timeouts: int
    away_until: Time | None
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


class PlanRun(Struct, frozen=True):
    """The plan that made a move, set on a view of entry `seen`. `step` counts from 0, and is null for a forced move."""

    seen: int
    steps: tuple[tuple[Any, ...], ...]
    forced: bool
    step: int | None


class Explanation(Struct, frozen=True):
    """`seats` are those that moved, left, or had time added. `happened` has a sentence for each fact, secret or not.

    `signed` is null unless the entry or its plan has a player's signature, `bot` unless it is a move that a bot chose,
    and `plan` unless it is a move that a plan made.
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
    plan: PlanRun | None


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
    happened = _sentences(told["facts"])
    return Explanation(
        n, entry.at, told["type"], told["text"], by, action, happened, seats, signed, bot, _plan_run(entry)
    )


def _signer(before: Table, entry: AnyEntry, entries: Sequence[AnyEntry]) -> Signer | None:
    if not isinstance(entry, Joined | Moved | Resigned) or (signed := signature_of(entry) or entry.signed) is None:
        return None
    key = signed.key
    joins = [entry] if isinstance(entry, Joined) else [before.seats[seat].joined for seat in _concerned(before, entry)]
    signed_join = any(join and join.signed and join.signed.key == key for join in joins)
    return Signer(key, signed.seen, signature_fault(entries, entry) is None, signed_join)


def _bot_run(before: Table, entry: AnyEntry, entries: Sequence[AnyEntry], run_strong: RunBot) -> BotRun | None:
    if not isinstance(entry, Moved) or entry.by in BY_THE_PLAYER:
        return None
    action = made_again(before, entry, entries, run_strong)
    return BotRun(entry.bot, None if action is None else action == entry.action, action)


def _plan_run(entry: AnyEntry) -> PlanRun | None:
    if not isinstance(entry, Moved) or entry.plan is None:
        return None
    return PlanRun(entry.plan.seen, entry.plan.steps, entry.plan.forced, entry.step)


def _sentences(facts: Sequence[Mapping[str, str]]) -> tuple[str, ...]:
    return tuple(fact["text"] for fact in facts)


def _concerned(before: Table, entry: AnyEntry) -> Sequence[int]:
    match entry:
        case Moved(seat=seat) | Vacation(seat=seat):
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
    decision = _decision(table, number, played)
    away_until = stamp(seat.away_until) if decision and seat.away_until > millis(decision.opened_at) else None
    return Standpoint(number, name, seat.player, seat.level, seat.timeouts, away_until, decision, state)


def _decision(table: Table, seat: int, played: object) -> PutDecision | None:
    decision = table.decision_of(seat)
    if decision is None:
        return None
    choices = table.game.choices(table.state, seat)
    deadline = None if decision.deadline is None else stamp(decision.deadline)
    alternatives = tuple(action for action in choices.legal if action != played)
    return PutDecision(decision.id, stamp(decision.opened_at), deadline, alternatives, choices.exhaustive)
