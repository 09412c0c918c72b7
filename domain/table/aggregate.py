"""The Table aggregate: an immutable value, and how each entry changes it. Nothing here validates an entry."""

import hmac
from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.canonical import millis
from domain.games import VERSIONS
from domain.table.clocks import Clock, Outage
from domain.table.entries import (
    AnyEntry,
    AnyMoved,
    BotSeat,
    Cancelled,
    Extended,
    Finished,
    Forfeited,
    Joined,
    KeptSeat,
    Left,
    Level,
    Moved,
    Opened,
    Resigned,
    Restored,
    Started,
)
from kifu import AnyGame, Chance, Result, replaced

Status = Literal["waiting", "playing", "finished", "cancelled"]


class Departure(Struct, frozen=True):
    n: int
    how: Literal["resigned", "forfeited"]


class Seat(Struct, frozen=True):
    time_left: int
    """The milliseconds that the seat will have for its next decision."""
    kept_for: str | None = None
    player: str | None = None
    level: Level | None = None
    seed: str = ""
    timeouts: int = 0
    """The number of timeouts since the player's last move of their own."""
    departure: Departure | None = None
    joined: Joined | None = None
    """The entry in which the player took the seat."""
    joined_at: int = 0
    moves: int = 0
    """How many moves the seat has made, whoever made them."""
    moved: bool = False
    """Whether the player has made a move of their own, as against one made for them after a timeout."""

    @property
    def taken(self) -> bool:
        return bool(self.player or self.level)

    @property
    def attended(self) -> bool:
        """Whether a person is still playing this seat."""
        return self.player is not None and self.departure is None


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
    """The players who have left or declined a seat before the start, each once and the latest last."""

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
        """Whether every seat has resigned or forfeited. Such a game has no winner, whatever its ranks."""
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
        """The ids of the creator and of every seated or invited player."""
        return {self.opened.creator, *filter(None, (seat.player or seat.kept_for for seat in self.seats))}

    def bot_seed(self, seat: int) -> int:
        """Returns the generator's seed for a bot's next move at this seat, as `docs/record-format.md` defines it."""
        return int.from_bytes(hmac.digest(self.deal_key, f"bot:{seat}:{self.seats[seat].moves}:0".encode(), "sha256"))

    def seat_of(self, player: str | None) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if player and seat.player == player), None)

    def seat_kept_for(self, player: str) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.kept_for == player), None)

    def last_shared(self, n: int) -> int:
        """Returns the entry after which a client that has read up to `n` should resume.

        That is `n`, unless a restore removed entry `n`.
        """
        return self.restored.n - 1 if self.restored and n > self.n else n

    def decision_of(self, seat: int | None) -> Decision | None:
        return next((decision for decision in self.decisions if decision.seat == seat), None)


def opening(entry: Opened[Any], server_seed: bytes) -> Table:
    seats = tuple(
        Seat(
            time_left=entry.clock.full,
            kept_for=plan.player if isinstance(plan, KeptSeat) else None,
            level=plan.level if isinstance(plan, BotSeat) else None,
        )
        for plan in entry.seats
    )
    return Table(entry, server_seed, VERSIONS[entry.game, entry.rules], seats, entry.n, millis(entry.at), entry.hash)


def evolve(table: Table, entry: AnyEntry) -> Table:
    table = replace(table, n=entry.n, at=millis(entry.at), hash=entry.hash)
    match entry:
        case Moved():
            return _after_facts(table, table.state, entry.facts, _seats_after_move(table, entry), answered=entry.seat)
        case Started(facts=facts):
            initial = table.game.initial(len(table.seats), table.opened.options)
            started = replace(table, status="playing", started_at=table.at, deal_key=table.chance.deal_key)
            return _after_facts(started, initial, facts, table.seats, answered=None)
        case Joined(seat=seat, player=player, seed=seed):
            taken = Seat(table.clock.full, player=player, seed=seed, joined=entry, joined_at=table.at)
            return replace(table, seats=replaced(table.seats, seat, taken))
        case Left(seat=seat):
            return _after_leaving(table, seat)
        case Restored():
            return _after_restore(table, entry)
        case Resigned(seats=seats):
            return _after_departure(table, seats, Departure(entry.n, "resigned"))
        case Forfeited(seats=seats):
            return _after_departure(table, seats, Departure(entry.n, "forfeited"))
        case Extended(start=start, end=end):
            return _after_extension(table, Outage(millis(start), millis(end)))
        case Finished(result=result):
            return replace(table, status="finished", decisions=(), result=result)
        case Cancelled():
            return replace(table, status="cancelled")
        case Opened():
            raise ValueError("A table is opened once.")


def _after_leaving(table: Table, seat: int) -> Table:
    leaver = table.seats[seat].player or table.seats[seat].kept_for or ""
    leavers = (*(player for player in table.leavers if player != leaver), leaver)
    return replace(table, seats=replaced(table.seats, seat, Seat(table.clock.full)), leavers=leavers)


def _after_restore(table: Table, entry: Restored) -> Table:
    """Restarts each open decision's clock, because the restore may have lost its player's answer."""
    decisions = (
        replace(open_, opened_at=table.at, deadline=open_.deadline and table.at + table.seats[open_.seat].time_left)
        for open_ in table.decisions
    )
    return replace(table, decisions=tuple(decisions), restored=entry)


def _seats_after_move(table: Table, move: AnyMoved) -> tuple[Seat, ...]:
    seat, decision = table.seats[move.seat], table.decision_of(move.seat)
    seat = replace(seat, moves=seat.moves + 1)
    if move.by == "timeout":
        seat = replace(seat, time_left=table.clock.full, timeouts=seat.timeouts + 1)
    elif move.by == "player" and decision and decision.deadline is not None:
        seat = replace(seat, time_left=table.clock.after_move(decision.deadline, table.at), timeouts=0, moved=True)
    return replaced(table.seats, move.seat, seat)


def _after_facts(
    table: Table, state: Any, facts: Iterable[Any], seats: tuple[Seat, ...], answered: int | None
) -> Table:
    state = table.game.after(state, facts)
    still_open = {decision.seat: decision for decision in table.decisions if decision.seat != answered}
    origin = Origin(table.hash, state)
    decisions = [
        still_open.get(number)
        or Decision(
            number, table.n, table.at, table.at + seats[number].time_left if seats[number].attended else None, origin
        )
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
    return replace(table, decisions=tuple(decisions), extended_to=outage.end)
