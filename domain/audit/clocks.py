"""The `clocks` check: who was entitled to make each move, and whether what the clock caused was due."""

from domain.audit.json_values import moment_of, shown
from domain.audit.report import Fault
from domain.canonical import millis, stamp
from domain.table.aggregate import Decision, Table
from domain.table.clocks import LONGEST_CLOCK, LONGEST_VACATION, Clock
from domain.table.entries import (
    AnyEntry,
    AnyMoved,
    Assigned,
    By,
    Cancelled,
    Extended,
    Finished,
    Forfeited,
    Moved,
    Vacation,
)
from domain.table.play import first_to_expire, forfeiting
from domain.table.seating import expires_at
from kifu.values import type_name


def check_clock(clock: Clock) -> None:
    if not 0 <= clock.vacation <= LONGEST_VACATION:
        raise Fault("clocks", "No table can allow this time off.", shown(clock), f"0 to {LONGEST_VACATION} days")
    match clock:
        case Clock(per_move=int(per_move), bank=None, increment=None) if 1 <= per_move <= LONGEST_CLOCK:
            return
        case Clock(per_move=None, bank=int(bank), increment=int(gain)) if (
            1 <= bank <= LONGEST_CLOCK and 0 <= gain <= LONGEST_CLOCK
        ):
            return
    allowed = "1 second to 30 days, a move or as a bank with its increment"
    raise Fault("clocks", "No table can have this clock.", shown(clock), allowed)


class ClockCheck:
    """Checks one table's entries against its clock, after the rules have accepted them."""

    def __init__(self) -> None:
        self._expired: list[Decision] = []
        self._absent: int | None = None

    def required_move(self, table: Table) -> tuple[int, By] | None:
        """Returns the seat and mover of the move that must come next, in the same write, to complete a timeout."""
        if self._absent is not None and [open_.seat for open_ in table.decisions] == [self._absent]:
            return self._absent, "stand_in"
        return next(((open_.seat, "timeout") for open_ in self._expired if open_ in table.decisions), None)

    def check(self, table: Table, entry: AnyEntry) -> None:
        if not isinstance(entry, Finished) and (required := self.required_move(table)):
            _check_required_move(table, entry, *required)
            self._absent = required[0]
            return
        self._expired, self._absent = [], None
        match entry:
            case Moved(by="timeout"):
                _check_timeout(table, entry)
                self._expired, self._absent = first_to_expire(table), entry.seat
            case Moved():
                _check_mover(table, entry)
            case Forfeited():
                _check_forfeit(table, entry)
                self._expired = first_to_expire(table)
            case Extended():
                _check_extension(table, entry)
            case Vacation():
                _check_vacation(table, entry)
            case Assigned(seat=seat) if table.sit_by and table.seats[seat].kept_for:
                _check_not_before(
                    table.sit_by, entry, f"Seat {seat} was given to a bot while its player had time to sit."
                )
            case Cancelled(reason="expired"):
                _check_not_before(expires_at(table), entry, "The table expired before it had waited 14 days.")


def _check_mover(table: Table, move: AnyMoved) -> None:
    seat = table.seats[move.seat]
    mover = "bot" if seat.level else "stand_in" if seat.departure else "player"
    if ("player" if move.by == "plan" else move.by) != mover:
        detail = {
            "player": f"A bot moved for the player in seat {move.seat}, who had neither left nor run out of time.",
            "bot": f"Seat {move.seat} is a bot's own, and nobody else moves for it.",
            "stand_in": f"The player in seat {move.seat} had left, and only a stand-in moves for them.",
        }[mover]
        raise Fault("clocks", detail, _described(move), _a_move(move.seat, mover))


def _check_timeout(table: Table, move: AnyMoved) -> None:
    decision = table.decision_of(move.seat)
    if decision is None or decision.deadline is None:
        raise Fault("clocks", f"Seat {move.seat} had no deadline to miss.", _described(move), "a bot's move")
    _check_not_before(decision.deadline, move, f"Seat {move.seat} was timed out before its deadline.")
    if leaving := forfeiting(table):
        raise Fault("clocks", "A forfeit was due first.", _described(move), f"a forfeit of seats {shown(leaving)}")
    first = first_to_expire(table)[0]
    if first != decision:
        detail = f"Seat {first.seat} had to be timed out first."
        raise Fault("clocks", detail, _described(move), _a_move(first.seat, "timeout"))


def _check_forfeit(table: Table, entry: Forfeited) -> None:
    leaving = forfeiting(table)
    if not leaving or entry.seats != leaving:
        due = f"a forfeit of seats {shown(leaving)}" if leaving else "no forfeit"
        raise Fault("clocks", "This forfeit was not due.", f"a forfeit of seats {shown(entry.seats)}", due)
    _check_not_before(first_to_expire(table)[0].deadline or 0, entry, "This forfeit came before its deadline.")


def _check_required_move(table: Table, entry: AnyEntry, seat: int, by: By) -> None:
    if not (isinstance(entry, Moved) and (entry.seat, entry.by) == (seat, by) and millis(entry.at) == table.at):
        detail = {
            "timeout": f"Seat {seat} had the same deadline, and had to be timed out at the same moment.",
            "stand_in": f"The table waited for seat {seat} alone after its timeout, so the stand-in had to go on.",
        }[by]
        raise Fault("clocks", detail, f"{_described(entry)} at {entry.at}", f"{_a_move(seat, by)} at {stamp(table.at)}")


def _check_extension(table: Table, entry: Extended) -> None:
    start, end = moment_of(entry.start), moment_of(entry.end)
    outage = f"from {shown(entry.start)} to {shown(entry.end)}"
    if start is None or end is None or end <= start:
        raise Fault("clocks", "This outage is no span of time.", outage, "a start, and a later end")
    if end > millis(entry.at):
        raise Fault("clocks", "This outage ends after its entry was stored.", outage, f"an end by {entry.at}")
    if start < table.extended_to:
        detail = "Some of this outage had been given back already."
        raise Fault("clocks", detail, outage, f"a start at {stamp(table.extended_to)} or later")


def _check_vacation(table: Table, entry: Vacation) -> None:
    if entry.seat not in range(len(table.seats)) or not table.seats[entry.seat].attended:
        detail = "Only a player who is still playing can take time off."
        raise Fault("clocks", detail, f"seat {entry.seat}", "a seat with a player in it")
    until, latest = moment_of(entry.until), table.latest_return(entry.seat, millis(entry.at))
    if until is None or not millis(entry.at) <= until <= latest:
        detail = f"Seat {entry.seat} did not have this much time off left, or it ends before it begins."
        allowed = f"an end from {entry.at} to {latest - millis(entry.at)} ms later"
        raise Fault("clocks", detail, f"until {shown(entry.until)}", allowed)


def _check_not_before(deadline: int, entry: AnyEntry, detail: str) -> None:
    if millis(entry.at) < deadline:
        raise Fault("clocks", detail, entry.at, f"{stamp(deadline)} or later")


def _described(entry: AnyEntry) -> str:
    return _a_move(entry.seat, entry.by) if isinstance(entry, Moved) else type_name(type(entry))


def _a_move(seat: int, by: str) -> str:
    return f"a move for seat {seat} by {by}"
