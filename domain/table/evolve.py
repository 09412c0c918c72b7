"""How each entry changes a table. Nothing here validates an entry."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from domain.canonical import millis
from domain.games import VERSIONS
from domain.table.aggregate import Decision, Decline, Departure, Origin, Seat, Table
from domain.table.clocks import Clock, Outage
from domain.table.entries import (
    BY_THE_PLAYER,
    AnyEntry,
    AnyMoved,
    Assigned,
    Assignment,
    BotSeat,
    Cancelled,
    ClosedSeat,
    Declined,
    Extended,
    Finished,
    Forfeited,
    Joined,
    KeptSeat,
    Left,
    Moved,
    Opened,
    OpenSeat,
    Resigned,
    Restored,
    Seating,
    Started,
    Vacation,
)
from kifu import replaced


def opening(entry: Opened[Any], server_seed: bytes) -> Table:
    seats = tuple(_assigned_seat(assignment, entry.clock, entry.n, millis(entry.at)) for assignment in entry.seats)
    table = Table(entry, server_seed, VERSIONS[entry.game, entry.rules], seats, entry.n, millis(entry.at), entry.hash)
    return replace(table, sit_by=table.at + entry.clock.time_to_sit) if entry.tournament else table


def evolve(table: Table, entry: AnyEntry) -> Table:
    table = replace(table, n=entry.n, at=millis(entry.at), hash=entry.hash)
    match entry:
        case Moved():
            return _after_facts(table, table.state, entry.facts, _seats_after_move(table, entry), answered=entry.seat)
        case Started(facts=facts):
            initial = table.game.initial(len(table.seats), table.opened.options)
            started = replace(table, status="playing", started_in=table.n, started_at=table.at, sit_by=None)
            started = replace(started, deal_key=table.chance.deal_key)
            return _after_facts(started, initial, facts, table.seats, answered=None)
        case Joined() | Left() | Declined() | Assigned():
            return _after_seating(table, entry)
        case Vacation(seat=seat, until=until):
            return _after_vacation(table, seat, millis(until))
        case Restored():
            return _after_restore(table, entry)
        case Resigned(seats=seats):
            return _after_departure(table, seats, Departure(entry.n, "resigned"))
        case Forfeited(seats=seats):
            missed = (_with_missed_deadline(table, n) if n in seats else seat for n, seat in enumerate(table.seats))
            return _after_departure(replace(table, seats=tuple(missed)), seats, Departure(entry.n, "forfeited"))
        case Extended(start=start, end=end):
            return _after_extension(table, Outage(millis(start), millis(end)))
        case Finished(result=result):
            return replace(table, status="finished", decisions=(), result=result)
        case Cancelled():
            return replace(table, status="cancelled", cancelled=entry)
        case Opened():
            raise ValueError("A table is opened once.")


def _assigned_seat(assignment: Assignment, clock: Clock, n: int, at: int) -> Seat:
    if isinstance(assignment, KeptSeat):
        return Seat(clock.full, kept_for=assignment.player, kept_in=n, kept_at=at)
    return Seat(
        clock.full,
        closed=isinstance(assignment, ClosedSeat),
        level=assignment.level if isinstance(assignment, BotSeat) else None,
    )


def _after_seating(table: Table, entry: Seating) -> Table:
    match entry:
        case Joined(seat=seat, player=player, seed=seed):
            taken = replace(
                table.seats[seat], kept_for=None, player=player, seed=seed, joined=entry, joined_at=table.at
            )
            return replace(table, seats=replaced(table.seats, seat, taken))
        case Left(seat=seat):
            return _after_assignment(table, seat, OpenSeat())
        case Declined(seat=seat):
            decline = Decline(table.n, table.at, table.seats[seat].player or table.seats[seat].kept_for)
            table = _after_assignment(table, seat, ClosedSeat())
            return replace(table, seats=replaced(table.seats, seat, replace(table.seats[seat], decline=decline)))
        case Assigned(seat=seat, to=assignment):
            table = _after_assignment(table, seat, assignment)
            return (
                _after_departure(table, (seat,), Departure(entry.n, "walkover")) if table.opened.tournament else table
            )


def _after_assignment(table: Table, seat: int, assignment: Assignment) -> Table:
    leavers = dict.fromkeys(filter(None, (*table.leavers, table.seats[seat].player or table.seats[seat].kept_for)))
    seats = replaced(table.seats, seat, _assigned_seat(assignment, table.clock, table.n, table.at))
    return replace(table, seats=seats, leavers=tuple(leavers))


def _after_vacation(table: Table, number: int, until: int) -> Table:
    """Stops a seat's clock. An open decision keeps the time that it had left, which runs from `until`."""
    seat = table.seats[number]
    resumed = seat.clock_runs_from(table.at)
    away = replace(seat, away_until=until, vacation_taken=seat.vacation_taken + until - resumed)
    decisions = (
        replace(open_, deadline=until + max(0, open_.deadline - resumed))
        if open_.seat == number and open_.deadline is not None
        else open_
        for open_ in table.decisions
    )
    return replace(table, seats=replaced(table.seats, number, away), decisions=tuple(decisions))


def _after_restore(table: Table, entry: Restored) -> Table:
    """Restarts each clock that is running, because the restore may have lost a player's move or join."""
    decisions = (
        replace(open_, opened_at=table.at, deadline=table.seats[open_.seat].deadline_from(table.at))
        for open_ in table.decisions
    )
    sit_by = table.sit_by and table.at + table.clock.time_to_sit
    return replace(table, decisions=tuple(decisions), restored=entry, sit_by=sit_by)


def _seats_after_move(table: Table, move: AnyMoved) -> tuple[Seat, ...]:
    seat, decision = table.seats[move.seat], table.decision_of(move.seat)
    if move.by == "timeout":
        seat = replace(_with_missed_deadline(table, move.seat), time_left=table.clock.full, timeouts=seat.timeouts + 1)
    elif move.by in BY_THE_PLAYER and decision and decision.deadline is not None:
        time_left = table.clock.after_move(decision.deadline, seat.clock_runs_from(table.at))
        seat = replace(seat, time_left=time_left, moved=True)
        if move.by == "player" and seat.timeouts:
            seat = replace(seat, timeouts=0, missed_deadline=None)
    return replaced(table.seats, move.seat, replace(seat, moves=seat.moves + 1, last_move=move))


def _with_missed_deadline(table: Table, seat: int) -> Seat:
    decision = table.decision_of(seat)
    return replace(table.seats[seat], missed_deadline=decision.deadline if decision else None)


def _after_facts(
    table: Table, state: Any, facts: Iterable[Any], seats: tuple[Seat, ...], answered: int | None
) -> Table:
    state = table.game.after(state, facts)
    still_open = {decision.seat: decision for decision in table.decisions if decision.seat != answered}
    origin = Origin(table.hash, state)
    decisions = [
        still_open.get(number) or Decision(number, table.n, table.at, seats[number].deadline_from(table.at), origin)
        for number in table.game.waiting(state)
    ]
    return replace(table, state=state, seats=seats, decisions=tuple(decisions))


def _after_departure(table: Table, leaving: tuple[int, ...], departure: Departure) -> Table:
    seats = (replace(seat, departure=departure) if n in leaving else seat for n, seat in enumerate(table.seats))
    decisions = (replace(open_, deadline=None) if open_.seat in leaving else open_ for open_ in table.decisions)
    return replace(table, seats=tuple(seats), decisions=tuple(decisions))


def _after_extension(table: Table, outage: Outage) -> Table:
    decisions = (
        decision
        if decision.deadline is None
        else replace(decision, deadline=decision.deadline + outage.owed(decision.opened_at, decision.deadline))
        for decision in table.decisions
    )
    sit_by = table.sit_by and table.sit_by + outage.owed(table.seating_from, table.sit_by)
    return replace(table, decisions=tuple(decisions), extended_to=outage.end, sit_by=sit_by)
