"""The commands of a waiting table: opening it, taking, giving up and assigning seats, and cancelling it."""

from msgspec import Struct

from domain.canonical import millis
from domain.refusals import Conflict, Forbidden, Malformed
from domain.table.aggregate import Seat, Table
from domain.table.clocks import DEFAULT_CLOCK, WAITING_TABLE_LIFE, Clock
from domain.table.draft import Draft
from domain.table.entries import (
    Assigned,
    Assignment,
    BotSeat,
    Cancelled,
    ClosedSeat,
    Declined,
    Joined,
    KeptSeat,
    Left,
    OpenSeat,
    Started,
    Visibility,
    commitment,
)
from domain.table.play import finish_if_over
from domain.table.signing import SentSignature
from kifu import AnyGame, Options


class Terms(Struct, frozen=True):
    """The settings that the creator of a table chooses."""

    game: AnyGame
    options: Options
    seats: tuple[Assignment, ...]
    clock: Clock = DEFAULT_CLOCK
    visibility: Visibility = "unlisted"
    rated: bool = False
    rematch: bool = False


def terms_of(table: Table) -> Terms:
    opened = table.opened
    return Terms(
        table.game, opened.options, opened.seats, opened.clock, opened.visibility, opened.rated, opened.rematch
    )


def open_table(
    table_id: str, creator: str, terms: Terms, server_seed: bytes, key: str, now: int, tournament: str | None = None
) -> Draft:
    draft = Draft.opening(
        server_seed,
        now,
        table=table_id,
        game=terms.game.id,
        rules=terms.game.version,
        options=terms.options,
        clock=terms.clock,
        seats=terms.seats,
        creator=creator,
        visibility=terms.visibility,
        rated=terms.rated,
        commitment=commitment(server_seed),
        key=key,
        tournament=tournament,
        rematch=terms.rematch,
    )
    _start_if_full(draft)
    return draft


def join(
    draft: Draft, player: str, wanted: int | None = None, seed: str = "", signature: SentSignature | None = None
) -> None:
    table = draft.table
    if wanted is not None:
        _must_exist(table, wanted)
    if table.status == "cancelled":
        raise Conflict("table_not_playing", "This table was cancelled.")
    held, kept = table.seat_of(player), table.seat_kept_for(player)
    own = kept if held is None else held
    if own is not None and wanted not in (None, own):
        raise Conflict("already_seated", f"Seat {own} is yours, and a player holds one seat at a table.")
    if held is None:
        signed = signature.for_join(draft, wanted, player, seed) if signature else None
        draft.add(Joined, _open_seat(table, wanted) if kept is None else kept, player, seed, signed)
        _start_if_full(draft)


def leave(draft: Draft, player: str) -> None:
    """Gives up the player's seat, or declines a seat that is kept for them. A seat that was kept stays closed.

    At a tournament's table it is a walkover.
    """
    table = draft.table
    held = table.seat_of(player)
    seat = table.seat_kept_for(player) if held is None else held
    if seat is None:
        raise Forbidden("not_seated", "You have no seat at this table.")
    if table.status != "waiting":
        raise Conflict("table_not_waiting", _not_waiting_message(table))
    draft.add(Declined if table.seats[seat].kept_in else Left, seat)
    if table.opened.tournament:
        _walk_over(draft, seat)


def walk_over_absent(draft: Draft, until: int) -> None:
    """Gives each empty seat of a tournament's table to a bot, if the time to sit down ended by `until`."""
    if draft.table.sit_by and draft.table.sit_by <= until:
        draft.now = max(draft.now, draft.table.sit_by)
        for number, seat in enumerate(draft.table.seats):
            if not seat.taken:
                _walk_over(draft, number)


def must_be_creator(table: Table, player: str) -> None:
    _must_not_be_in_a_tournament(table)
    if player != table.opened.creator:
        raise Forbidden("forbidden", "Only the player who opened a table can do that.")


def assign(draft: Draft, number: int, assignment: Assignment) -> None:
    """Makes a seat open, closed, kept or a bot's, and removes whoever else had it. Does nothing if it is already."""
    table = draft.table
    _must_not_be_in_a_tournament(table)
    _must_exist(table, number)
    if _is_as_assigned(table.seats[number], assignment):
        return
    if table.status != "waiting":
        raise Conflict("table_not_waiting", _not_waiting_message(table))
    if isinstance(assignment, KeptSeat) and table.has_seat_for(assignment.player):
        raise Conflict("already_seated", "That player has another seat at this table, and a player holds one.")
    draft.add(Assigned, number, assignment)
    _start_if_full(draft)


def remove(draft: Draft, player: str) -> None:
    """Takes a player's seat away in the creator's name, if they have one. A seat that was kept for them is closed."""
    for number, seat in enumerate(draft.table.seats):
        if player in (seat.player, seat.kept_for):
            assign(draft, number, ClosedSeat() if seat.kept_in else OpenSeat())


def cancel(draft: Draft, player: str) -> None:
    table = draft.table
    must_be_creator(table, player)
    if table.status == "waiting":
        draft.add(Cancelled, "creator")
    elif table.status != "cancelled":
        raise Conflict("table_not_waiting", _not_waiting_message(table))


def expires_at(table: Table) -> int:
    return millis(table.opened.at) + WAITING_TABLE_LIFE


def expire(draft: Draft) -> None:
    if draft.table.status == "waiting" and not draft.table.opened.tournament and draft.now >= expires_at(draft.table):
        draft.add(Cancelled, "expired")


def _walk_over(draft: Draft, seat: int) -> None:
    draft.add(Assigned, seat, BotSeat("basic" if draft.table.game.parts.basic_bot else "random"))
    _start_if_full(draft)


def _must_not_be_in_a_tournament(table: Table) -> None:
    if table.opened.tournament:
        raise Forbidden("forbidden", "This table is a tournament's, so nobody can cancel it or change its seats.")


def _must_exist(table: Table, seat: int) -> None:
    if seat >= len(table.seats):
        raise Malformed({"seat": [f"This table has seats 0 to {len(table.seats) - 1}."]})


def _is_as_assigned(seat: Seat, assignment: Assignment) -> bool:
    match assignment:
        case KeptSeat(player=player):
            return player in (seat.player, seat.kept_for)
        case BotSeat(level=level):
            return seat.level == level
        case _:
            return seat.open if isinstance(assignment, OpenSeat) else seat.closed


def _open_seat(table: Table, wanted: int | None) -> int:
    open_seats = [number for number, seat in enumerate(table.seats) if seat.open]
    if not open_seats:
        raise Conflict("table_full", "Every seat is taken, closed, or kept for someone else.")
    if wanted is not None and wanted not in open_seats:
        raise Conflict("table_full", f"Seat {wanted} is not open. Seat {open_seats[0]} is.")
    return open_seats[0] if wanted is None else wanted


def _start_if_full(draft: Draft) -> None:
    table = draft.table
    if all(seat.taken for seat in table.seats):
        draft.add(Started, tuple(table.game.start(len(table.seats), table.opened.options, table.chance)))
        if table.opened.tournament:
            # Walkovers may have left nobody to play against.
            finish_if_over(draft)


def _not_waiting_message(table: Table) -> str:
    return "The game has started. You can resign from it." if table.status == "playing" else "This table is over."
