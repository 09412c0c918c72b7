"""A table in a list. It holds only what a spectator could know."""

from collections.abc import Collection, Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.canonical import stamp
from domain.table.aggregate import Status, Table
from domain.table.entries import Visibility
from kifu import Result
from projections.views.table import (
    ClockView,
    RulingView,
    SeatView,
    Time,
    WaitingFor,
    clock_view,
    seat_views,
    waiting_for,
)


class Summary(Struct, frozen=True):
    """`you` is the caller's seat. `deadline` is the caller's own, and null unless the table waits for them.

    `at` is the time of the last entry. `chat` is the `n` of the last chat line, or 0 if the caller has no seat.
    """

    id: str
    game: str
    status: Status
    n: int
    at: Time
    opened_at: Time
    started_at: Time | None
    cancelled: Literal["creator", "expired"] | None
    options: Any
    clock: ClockView
    visibility: Visibility
    rated: bool
    creator: str
    seats: tuple[SeatView, ...]
    waiting_for: tuple[WaitingFor, ...]
    result: Result | None
    restored_at: Time | None
    ruling: RulingView | None
    you: int | None
    invited: bool
    deadline: Time | None
    chat: int
    tournament: str | None
    sit_by: Time | None


def summary(table: Table) -> Summary:
    """Summarises a table without players' names or any caller's own fields, so that the result can be stored."""
    opened = table.opened
    return Summary(
        id=table.id,
        game=opened.game,
        status=table.status,
        n=table.n,
        at=stamp(table.at),
        opened_at=opened.at,
        started_at=stamp(table.started_at) if table.started_at else None,
        cancelled=table.cancelled.reason if table.cancelled else None,
        options=opened.options,
        clock=clock_view(opened.clock),
        visibility=opened.visibility,
        rated=table.rated,
        creator=opened.creator,
        seats=seat_views(table, {}),
        waiting_for=waiting_for(table),
        result=table.result,
        restored_at=table.restored.at if table.restored else None,
        ruling=None,
        you=None,
        invited=False,
        deadline=None,
        chat=0,
        tournament=opened.tournament,
        sit_by=stamp(table.sit_by) if table.sit_by else None,
    )


def addressed(
    stored: Summary,
    player: str | None,
    names: Mapping[str, str],
    programs: Collection[str],
    ruling: RulingView | None,
    chat: int,
) -> Summary:
    """Fills in a stored summary with the names, the ruling and the fields that are `player`'s own."""
    own = next((seat for seat in stored.seats if player and seat.player == player), None)
    you = own.seat if own and own.kind == "player" else None
    return replace(
        stored,
        seats=tuple(
            replace(seat, name=names.get(seat.player or "", seat.name), bot=seat.player in programs)
            for seat in stored.seats
        ),
        ruling=ruling,
        you=you,
        invited=own is not None and you is None and stored.status == "waiting",
        deadline=next((waiting.deadline for waiting in stored.waiting_for if waiting.seat == you), None),
        chat=0 if you is None else chat,
    )
