"""The Table aggregate: an immutable value, which `evolve` makes from the table's entries."""

import hmac
from typing import Any, Literal

from msgspec import Struct

from domain.canonical import DAY, millis
from domain.table.clocks import Clock
from domain.table.entries import (
    AnyMoved,
    Cancelled,
    Joined,
    Level,
    Opened,
    Restored,
)
from kifu import AnyGame, Chance, Result

Status = Literal["waiting", "playing", "finished", "cancelled"]
Departed = Literal["resigned", "forfeited", "walkover"]
"""How a seat's player left. After a walkover the seat is a bot's, and its player never played."""


class Departure(Struct, frozen=True):
    n: int
    how: Departed


class Decline(Struct, frozen=True):
    n: int
    at: int
    player: str | None


class Seat(Struct, frozen=True):
    time_left: int
    """The milliseconds that the seat will have for its next decision."""
    kept_for: str | None = None
    kept_in: int = 0
    """The entry that kept the seat for a player, even if they have since taken it, or 0."""
    kept_at: int = 0
    closed: bool = False
    decline: Decline | None = None
    """Who closed the seat by declining it, and when."""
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
    started_in: int = 0
    """The number of the `started` entry, or 0."""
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
