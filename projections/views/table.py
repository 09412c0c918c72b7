"""A table as one viewer sees it."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from domain.canonical import DAY, SECOND, stamp
from domain.receipts import Receipt
from domain.rulings import Verdict
from domain.table.aggregate import Decision, Departed, Seat, Status, Table
from domain.table.clocks import Clock
from domain.table.entries import Level, Visibility
from kifu import Result, Viewer

ERASED_NAME = "A former player"

Time = Annotated[str, Meta(extra_json_schema={"format": "date-time"})]
SeatKind = Literal["player", "bot", "kept", "open", "closed"]


class ClockView(Struct, frozen=True, omit_defaults=True):
    """Either `per_move`, or `bank` and `increment`, in seconds. `vacation` is the days that each seat may take off."""

    on_timeout: Literal["stand_in", "forfeit"]
    vacation: int
    per_move: int | None = None
    bank: int | None = None
    increment: int | None = None


class SeatView(Struct, frozen=True):
    """`bank` is the seconds that the seat had when its open decision began, or will have for its next.

    `bot` marks the account of a program. `missed_deadline` is the last that was missed since the player last moved.
    The seat's clock is stopped until `away_until`, which may have passed, and has `vacation_left` days beyond that.
    """

    seat: int
    kind: SeatKind
    player: str | None
    name: str
    level: Level | None
    departed: Departed | None
    timeouts: int
    bank: float | None
    bot: bool
    missed_deadline: Time | None
    away_until: Time | None
    vacation_left: float


class WaitingFor(Struct, frozen=True):
    seat: int
    deadline: Time | None


class DecisionView(Struct, frozen=True):
    id: int
    deadline: Time | None
    exhaustive: bool
    legal: tuple[Any, ...]


class RulingView(Struct, frozen=True):
    """An operator's ruling on a dispute. `result` is the one that replaces the table's own, if any does.

    `reason` is null to all but the table's players and operators, and once its writer's account is deleted.
    """

    verdict: Verdict
    result: Result | None
    reason: str | None
    at: Time


class View(Struct, frozen=True):
    """`rated` is whether the game counts towards ratings, as things stand.

    `ended_early` is whether a resignation or a forfeit ended it before every player had moved, so that nobody gains.
    `restored_at` is the time of its latest `restored` entry: when it changes, read the feed again from the start.
    `tournament` is the id of the one that opened the table. While it waits, an empty seat is a walkover after `sit_by`.
    """

    id: str
    game: str
    rules: int
    status: Status
    n: int
    at: Time
    commitment: str
    receipt: Receipt
    options: Any
    clock: ClockView
    visibility: Visibility
    rated: bool
    creator: str
    seats: tuple[SeatView, ...]
    you: int | None
    seed: str | None
    waiting_for: tuple[WaitingFor, ...]
    decision: DecisionView | None
    state: Any
    result: Result | None
    ended_early: bool
    restored_at: Time | None
    ruling: RulingView | None
    tournament: str | None
    sit_by: Time | None


class JoinedView(View, frozen=True):
    """A view, and the receipt for the entry in which its viewer took their seat."""

    joined: Receipt


def seat_names(table: Table, names: Mapping[str, str]) -> tuple[str, ...]:
    """Returns each seat's name, given the players' names by id."""
    return tuple(_name(number, seat, names) for number, seat in enumerate(table.seats))


def clock_view(clock: Clock) -> ClockView:
    return ClockView(**asdict(clock))


def seat_views(table: Table, names: Mapping[str, str], programs: Collection[str] = ()) -> tuple[SeatView, ...]:
    """`programs` are the ids of the players whose accounts are marked as programs'."""
    return tuple(
        SeatView(
            number,
            _kind(seat),
            seat.player or seat.kept_for,
            _name(number, seat, names),
            seat.level,
            seat.departure.how if seat.departure else None,
            seat.timeouts,
            seat.time_left / SECOND if table.clock.bank and seat.attended else None,
            (seat.player or seat.kept_for) in programs,
            stamp(seat.missed_deadline) if seat.missed_deadline else None,
            stamp(seat.away_until) if seat.away_until > table.at and table.plays(number) else None,
            0 if seat.level else round(table.vacation_left(number) / DAY, 3),
        )
        for number, seat in enumerate(table.seats)
    )


def waiting_for(table: Table) -> tuple[WaitingFor, ...]:
    return tuple(WaitingFor(decision.seat, _deadline(decision)) for decision in table.decisions)


def for_viewer(shared: View, table: Table, viewer: Viewer) -> View:
    """Adds what depends on the viewer to a `shared_view`."""
    return replace(
        shared,
        you=viewer.seat,
        seed=None if viewer.seat is None else table.seats[viewer.seat].seed,
        decision=_decision(table, viewer),
        state=None if table.state is None else table.game.see(table.state, viewer),
    )


def shared_view(
    table: Table,
    names: Mapping[str, str],
    receipt: Receipt,
    ruling: RulingView | None = None,
    programs: Collection[str] = (),
) -> View:
    """The fields that are the same for every viewer. The others are null."""
    opened = table.opened
    return View(
        id=table.id,
        game=opened.game,
        rules=opened.rules,
        status=table.status,
        n=table.n,
        at=stamp(table.at),
        commitment=opened.commitment,
        receipt=receipt,
        options=opened.options,
        clock=clock_view(opened.clock),
        visibility=opened.visibility,
        rated=table.rated,
        creator=opened.creator,
        seats=seat_views(table, names, programs),
        you=None,
        seed=None,
        waiting_for=waiting_for(table),
        decision=None,
        state=None,
        result=table.result,
        ended_early=table.ended_early,
        restored_at=table.restored.at if table.restored else None,
        ruling=ruling,
        tournament=opened.tournament,
        sit_by=stamp(table.sit_by) if table.sit_by else None,
    )


def _decision(table: Table, viewer: Viewer) -> DecisionView | None:
    decision = table.decision_of(viewer.seat)
    if decision is None or table.seats[decision.seat].departure:
        return None
    choices = table.game.choices(table.state, decision.seat)
    return DecisionView(decision.id, _deadline(decision), choices.exhaustive, choices.legal)


def _deadline(decision: Decision) -> str | None:
    return None if decision.deadline is None else stamp(decision.deadline)


def _kind(seat: Seat) -> SeatKind:
    if seat.taken:
        return "player" if seat.player else "bot"
    return "kept" if seat.kept_for else "closed" if seat.closed else "open"


def _name(number: int, seat: Seat, names: Mapping[str, str]) -> str:
    if player := seat.player or seat.kept_for:
        return names.get(player, ERASED_NAME)
    return f"{seat.level.capitalize()} bot {number}" if seat.level else f"Seat {number}"
