"""The part of the `chain` check for a tournament's table, whose seats change only by joins and walkovers."""

from typing import Any

from domain.audit.json_values import shown
from domain.audit.report import Fault
from domain.table.aggregate import Table
from domain.table.entries import AnyEntry, Assigned, BotSeat, Cancelled, KeptSeat, Left, Opened
from kifu.values import type_name


def check_all_kept(opened: Opened[Any]) -> None:
    if not all(isinstance(seat, KeptSeat) for seat in opened.seats):
        raise Fault("chain", "Every seat at a tournament's table is kept.", shown(opened.seats), "kept seats")


def check_tournament_seating(table: Table, entry: AnyEntry) -> None:
    """Checks an entry of a waiting table. The `clocks` check makes sure that a walkover was not early."""
    kind = type_name(type(entry))
    declined = next((number for number, seat in enumerate(table.seats) if seat.closed), None)
    if declined is not None and not (isinstance(entry, Assigned) and entry.seat == declined):
        raise Fault("chain", f"Seat {declined} was declined, so a bot had to take it.", kind, "assigned")
    if isinstance(entry, Left | Cancelled):
        raise Fault("chain", "This cannot happen at a tournament's table.", kind, "a join or a walkover")
    if isinstance(entry, Assigned) and entry.seat in range(len(table.seats)):
        if table.seats[entry.seat].taken:
            raise Fault("chain", f"Seat {entry.seat} was taken, so it was no walkover.", kind, "an empty seat")
        if entry.to not in (BotSeat("basic"), BotSeat("random")):
            raise Fault("chain", "Only a stand-in takes a walkover's seat.", shown(entry.to), "a basic or random bot")
