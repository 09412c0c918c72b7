"""A dispute, as a player at its table or an operator reads it."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import asdict

from domain.audit import Report
from domain.canonical import stamp
from domain.disputes import Dispute, DisputeStatus, Ruling
from domain.table.metadata import TableMetadata
from projections.views.summary import Summary
from projections.views.table import ERASED_NAME, RulingView, Time


class DisputedSeat(Struct, frozen=True):
    """`player` is null for a bot's seat or an empty one."""

    seat: int
    player: str | None
    name: str


class DisputeSummary(Struct, frozen=True):
    """`reason` is null once its writer's account is deleted, and to everyone else until the table is over.

    `receipts` counts those that came with it. `ruling` is the last of its own `rulings`, and `ruling_in_force` is the
    table's: the latest on any of its disputes that is not `dismissed`.

    `seats` are the table's, and `you` is the reader's among them, which bars them from ruling. `rated` is the table's
    too, and null if damage has made it unknown.
    """

    id: str
    table: str
    game: str | None
    table_over: bool
    rated: bool | None
    seats: tuple[DisputedSeat, ...]
    you: int | None
    status: DisputeStatus
    n: int | None
    at: Time
    player: str
    name: str
    seat: int
    reason: str | None
    receipts: int
    ruling_in_force: RulingView | None
    ruling: RulingView | None
    rulings: tuple[RulingView, ...]


class DisputeView(DisputeSummary, frozen=True):
    """A dispute with its table's audit, which uses the dispute's receipts and is null until the table is over."""

    audit: Report | None


def dispute_summary(
    table: TableMetadata,
    listing: Summary | None,
    dispute: Dispute,
    in_force: Ruling | None,
    reader: str | None,
    reasons: Mapping[str, str],
    names: Mapping[str, str],
) -> DisputeSummary:
    rulings = tuple(ruling_view(ruling, reasons) for ruling in dispute.rulings)
    return DisputeSummary(
        id=dispute.id,
        table=table.id,
        game=table.game,
        table_over=table.over,
        rated=listing.rated if listing else None,
        seats=_seats(table, listing, names),
        you=table.players.index(reader) if reader and reader in table.players else None,
        status=dispute.status,
        n=dispute.n,
        at=stamp(dispute.at),
        player=dispute.player,
        name=names.get(dispute.player, ERASED_NAME),
        seat=dispute.seat,
        # A complaint about a running game may reveal its writer's cards.
        reason=reasons.get(dispute.id) if table.over or reader == dispute.player else None,
        receipts=len(dispute.receipts),
        ruling_in_force=ruling_view(in_force, reasons) if in_force else None,
        ruling=rulings[-1] if rulings else None,
        rulings=rulings,
    )


def _seats(table: TableMetadata, listing: Summary | None, names: Mapping[str, str]) -> tuple[DisputedSeat, ...]:
    bots = {seat.seat: seat.name for seat in listing.seats if seat.level} if listing else {}
    return tuple(
        DisputedSeat(seat, player, names.get(player, ERASED_NAME) if player else bots.get(seat, f"Seat {seat}"))
        for seat, player in enumerate(table.players)
    )


def with_audit(summary: DisputeSummary, audit: Report | None) -> DisputeView:
    return DisputeView(**asdict(summary), audit=audit)


def ruling_view(ruling: Ruling, reasons: Mapping[str, str]) -> RulingView:
    return RulingView(ruling.verdict, ruling.result, reasons.get(ruling.id), stamp(ruling.at))
