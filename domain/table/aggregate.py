"""The Table aggregate: an immutable value, and how each entry changes it. Nothing here validates an entry."""

import hmac
from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.canonical import DAY, millis
from domain.games import VERSIONS
from domain.table.clocks import Clock, Outage
from domain.table.entries import (
    BY_THE_PLAYER,
    AnyEntry,
    AnyMoved,
    Assigned,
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
    Level,
    Moved,
    Opened,
    OpenSeat,
    Resigned,
    Restored,
    Seating,
    SeatPlan,
    Started,
    Vacation,
)
from kifu import AnyGame, Chance, Result, replaced

Status = Literal["waiting", "playing", "finished", "cancelled"]
Departed = Literal["resigned", "forfeited", "walkover"]
"""How a seat's player left. After a walkover the seat is a bot's, and its player never played."""


class Departure(Struct, frozen=True):
    n: int
    how: Departed


class Seat(Struct, frozen=True):
    time_left: int
    """The milliseconds that the seat will have for its next decision."""
    kept_for: str | None = None
    kept_in: int = 0
    """The entry that kept the seat for a player, even if they have since taken it, or 0."""
    kept_at: int = 0
    closed: bool = False
    player: str | None = None
    level: Level | None = None
    seed: str = ""
    timeouts: int = 0
    """The number of timeouts since the player's last move of their own."""
    missed_deadline: int | None = None
    """The deadline of the latest of those timeouts, or of the seat's forfeit."""
    away_until: int = 0
    vacation_taken: int = 0
    """The milliseconds of time off up to `away_until`."""
    departure: Departure | None = None
    joined: Joined | None = None
    """The entry in which the player took the seat."""
    joined_at: int = 0
    moves: int = 0
    """How many moves the seat has made, whoever made them."""
    last_move: AnyMoved | None = None
    moved: bool = False
    """Whether the player has made a move of their own, as against one made for them after a timeout."""

    @property
    def taken(self) -> bool:
        return bool(self.player or self.level)

    @property
    def open(self) -> bool:
        """Whether anyone may take this seat."""
        return not (self.taken or self.kept_for or self.closed)

    @property
    def attended(self) -> bool:
        """Whether a person is still playing this seat."""
        return self.player is not None and self.departure is None

    def clock_runs_from(self, moment: int) -> int:
        """Returns that moment, or the end of the seat's time off if that is later."""
        return max(moment, self.away_until)

    def deadline_from(self, moment: int) -> int | None:
        """Returns the deadline of a decision that opens at that moment. A bot has none."""
        return self.clock_runs_from(moment) + self.time_left if self.attended else None


class Origin(Struct, frozen=True):
    """The hash of the entry that opened a decision, which a player signs, and the state then, which a bot observes."""

    hash: str
    state: Any

    def __repr__(self) -> str:
        # The state holds every secret of its game.
        return f"<Origin {self.hash}>"


class Decision(Struct, frozen=True):
    """A request for one action from one seat. It has no deadline when a bot will answer it."""

    seat: int
    id: int
    opened_at: int
    deadline: int | None
    origin: Origin


class Table(Struct, frozen=True):
    opened: Opened[Any]
    server_seed: bytes
    game: AnyGame
    seats: tuple[Seat, ...]
    n: int
    at: int
    hash: str
    status: Status = "waiting"
    deal_key: bytes = b""
    """The key of every random draw, derived from the seeds when the game starts."""
    started_at: int = 0
    state: Any = None
    decisions: tuple[Decision, ...] = ()
    extended_to: int = 0
    result: Result | None = None
    restored: Restored | None = None
    """The latest `restored` entry."""
    leavers: tuple[str, ...] = ()
    """The players who have left, declined or lost a seat before the start, each once."""
    cancelled: Cancelled | None = None
    sit_by: int | None = None
    """While a tournament's table waits, the time after which each empty seat is a walkover."""

    def __repr__(self) -> str:
        # A table holds every secret of its game, and a repr can end up in a log.
        return f"<Table {self.id} at entry {self.n}>"

    @property
    def id(self) -> str:
        return self.opened.table

    @property
    def version(self) -> int:
        """The number of the last entry, under the name that `eventsourcing` requires of an aggregate."""
        return self.n

    @property
    def clock(self) -> Clock:
        return self.opened.clock

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def abandoned(self) -> bool:
        """Whether every seat's player has left. Such a game has no winner, whatever its ranks."""
        return all(seat.departure for seat in self.seats)

    @property
    def ended_early(self) -> bool:
        """Whether a resignation or a forfeit ended the game before every player had made a move of their own."""
        by_departure = self.result is not None and self.result.reason in ("resigned", "forfeited")
        return by_departure and any(seat.player and not seat.moved for seat in self.seats)

    @property
    def rated(self) -> bool:
        """Whether the game currently counts towards ratings. `opened.rated` is only what the creator asked for."""
        return (
            self.opened.rated
            and self.status != "cancelled"
            and not self.abandoned
            and not self.restored
            and not any(seat.level or self._missed_the_start(seat) for seat in self.seats)
        )

    def _missed_the_start(self, seat: Seat) -> bool:
        """Whether a player waited longer than a move's time for the start, then timed out, and has never moved."""
        timed_out = seat.timeouts > 0 or (seat.departure is not None and seat.departure.how == "forfeited")
        return timed_out and not seat.moved and self.started_at - seat.joined_at > self.clock.full

    @property
    def chance(self) -> Chance:
        if self.deal_key:
            return Chance(self.deal_key)
        return Chance.from_seeds(self.server_seed, [seat.seed for seat in self.seats])

    @property
    def members(self) -> set[str]:
        """The ids of every seated or invited player, and of the creator, unless a tournament opened the table."""
        players = set(filter(None, (seat.player or seat.kept_for for seat in self.seats)))
        return players if self.opened.tournament else {self.opened.creator, *players}

    @property
    def seating_from(self) -> int:
        """When the time to sit down began to run."""
        return millis((self.restored or self.opened).at)

    def bot_seed(self, seat: int) -> int:
        """Returns the generator's seed for a bot's next move at this seat, as `docs/record-format.md` defines it."""
        return int.from_bytes(hmac.digest(self.deal_key, f"bot:{seat}:{self.seats[seat].moves}:0".encode(), "sha256"))

    def seat_of(self, player: str | None) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if player and seat.player == player), None)

    def seat_kept_for(self, player: str) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.kept_for == player), None)

    def plays(self, seat: int) -> bool:
        """Whether the game is running, and a person is still playing this seat."""
        return self.status == "playing" and self.seats[seat].attended

    def has_seat_for(self, player: str) -> bool:
        return any(player in (seat.player, seat.kept_for) for seat in self.seats)

    def last_shared(self, n: int) -> int:
        """Returns the entry after which a client that has read up to `n` should resume.

        That is `n`, unless a restore removed entry `n`.
        """
        return self.restored.n - 1 if self.restored and n > self.n else n

    def vacation_left(self, seat: int) -> int:
        """Returns the milliseconds of time off that a seat has beyond its `away_until`."""
        return self.clock.vacation * DAY - self.seats[seat].vacation_taken

    def latest_return(self, seat: int, now: int) -> int:
        return self.seats[seat].clock_runs_from(now) + self.vacation_left(seat)

    def decision_of(self, seat: int | None) -> Decision | None:
        return next((decision for decision in self.decisions if decision.seat == seat), None)


def opening(entry: Opened[Any], server_seed: bytes) -> Table:
    seats = tuple(_planned_seat(plan, entry.clock, entry.n, millis(entry.at)) for plan in entry.seats)
    table = Table(entry, server_seed, VERSIONS[entry.game, entry.rules], seats, entry.n, millis(entry.at), entry.hash)
    return replace(table, sit_by=table.at + entry.clock.time_to_sit) if entry.tournament else table


def evolve(table: Table, entry: AnyEntry) -> Table:
    table = replace(table, n=entry.n, at=millis(entry.at), hash=entry.hash)
    match entry:
        case Moved():
            return _after_facts(table, table.state, entry.facts, _seats_after_move(table, entry), answered=entry.seat)
        case Started(facts=facts):
            initial = table.game.initial(len(table.seats), table.opened.options)
            started = replace(table, status="playing", started_at=table.at, deal_key=table.chance.deal_key, sit_by=None)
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


def _planned_seat(plan: SeatPlan, clock: Clock, n: int, at: int) -> Seat:
    if isinstance(plan, KeptSeat):
        return Seat(clock.full, kept_for=plan.player, kept_in=n, kept_at=at)
    return Seat(
        clock.full, closed=isinstance(plan, ClosedSeat), level=plan.level if isinstance(plan, BotSeat) else None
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
            return _after_assignment(table, seat, ClosedSeat())
        case Assigned(seat=seat, to=plan):
            table = _after_assignment(table, seat, plan)
            return (
                _after_departure(table, (seat,), Departure(entry.n, "walkover")) if table.opened.tournament else table
            )


def _after_assignment(table: Table, seat: int, plan: SeatPlan) -> Table:
    leavers = dict.fromkeys(filter(None, (*table.leavers, table.seats[seat].player or table.seats[seat].kept_for)))
    seats = replaced(table.seats, seat, _planned_seat(plan, table.clock, table.n, table.at))
    return replace(table, seats=seats, leavers=tuple(leavers))


def _after_vacation(table: Table, number: int, until: int) -> Table:
    """An open decision keeps the time that it had left, which runs from `until`."""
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
