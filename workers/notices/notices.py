"""Works out the notices that a player is due about a table. A notice holds only what a spectator could know."""

import hashlib
from collections.abc import Iterator
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from domain.canonical import DAY, SECOND, millis, stamp
from domain.disputes import Ruling
from domain.rulings import Verdict
from domain.table.aggregate import Status, Table
from domain.table.entries import KeptSeat
from kifu import Result
from workers.notices.schema import Kind

Event = Literal[
    "table.invitation",
    "table.started",
    "table.turn",
    "table.deadline_near",
    "table.ended",
    "table.ruled",
    "table.walkover",
    "table.declined",
]
EVENTS: tuple[Event, ...] = get_args(Event)

NEVER = 2**62
"""The time of a delivery that waits for something other than a time."""

# The wait in which a browser can report that it has shown a notice's subject, and in which mail gathers.
DELAYS: dict[Kind, int] = {
    "signed": 0,
    "slack": 15 * SECOND,
    "discord": 15 * SECOND,
    "push": 15 * SECOND,
    "email": 60 * SECOND,
}


class About(Struct, frozen=True, omit_defaults=True):
    table: str
    game: str
    player: str
    seat: int | None


class Invitation(About, frozen=True):
    creator: str
    tournament: str | None = None
    sit_by: str | None = None
    rematch: bool = False


class DeclinedSeat(About, frozen=True):
    closed_seat: int
    declined_by: str


class Turn(About, frozen=True):
    decision: int | None
    """None in a reminder to sit down at a tournament's table."""
    deadline: str


class Ending(About, frozen=True):
    status: Status
    result: Result | None
    abandoned: bool = False
    """Whether every seat resigned or forfeited, so that nobody won, whatever the ranks."""


class Ruled(About, frozen=True):
    verdict: Verdict
    result: Result | None


class Notice(Struct, frozen=True):
    event: Event | Literal["test"]
    n: int
    """The entry that caused the notice. For a start it is the player's own `joined`, and for a ruling 0."""
    at: int
    about: About
    table: Table | None = None
    """The table that it was worked out from. A ruling needs none, so one on a damaged table is told too."""
    history: str = ""
    """Tells it from others with the same `n`: the hash of the table's latest `restored` entry, or a ruling's id."""
    revision: str = ""
    """Changes when time off moves a deadline, after which a second reminder is a new message."""

    def id_for(self, channel: str) -> str:
        """Returns the id of its delivery, which is the same in every process and at any time."""
        return _id(f"{channel} {self.about.table} {self.event} {self.n}{self.history}")

    def message_id(self, channel: str) -> str:
        """Returns the id by which a receiver can recognise a repeat."""
        return _id(self.id_for(channel) + self.revision) if self.revision else self.id_for(channel)

    @property
    def earliest(self) -> int:
        """The time from which it may join a mail that goes anyway, so that reminders that are close share one."""
        if self.event == "table.deadline_near" and isinstance(self.about, Turn):
            return self.at - (millis(self.about.deadline) - self.at) // 3
        return self.at

    def due_at(self, kind: Kind) -> int:
        at_once = self.event == "test" or (self.event == "table.deadline_near" and kind != "email")
        return self.at if at_once else self.at + DELAYS[kind]


def notices(table: Table, player: str) -> Iterator[Notice]:
    """Yields the notices that apply to a player now, or will if they do nothing. Any other notice is stale."""
    for notice in _notices(table, player):
        # After a restore, each is sent again.
        yield (
            replace(notice, n=max(notice.n, table.restored.n), history=table.restored.hash)
            if table.restored
            else notice
        )


def warning_for(allowed: int) -> int:
    """Returns how long before a deadline its reminder is due, given the whole time that was allowed."""
    return min(allowed // 4, DAY)


def ruling_notice(about: About, ruling: Ruling) -> Notice:
    ruled = Ruled(about.table, about.game, about.player, about.seat, ruling.verdict, ruling.result)
    return Notice("table.ruled", 0, ruling.at, ruled, history=ruling.id)


def trial_notice(player: str, at: int, trial: str) -> Notice:
    """Returns the notice with which a player tests a channel. `trial` stands where a table's id would."""
    return Notice("test", 0, at, About(trial, "", player, None))


def _notices(table: Table, player: str) -> Iterator[Notice]:
    opened, seat, reserved = table.opened, table.seat_of(player), table.seat_kept_for(player)
    whose = table.id, opened.game, player
    if table.status == "waiting" and player == opened.creator and not opened.tournament:
        yield from _declined_seats(table, player)
    if player not in table.members:
        yield from _walkover(table, player)
    elif table.over:
        ending = Ending(*whose, seat, table.status, table.result, table.result is not None and table.abandoned)
        yield Notice("table.ended", table.n, table.at, ending, table)
    elif reserved is not None and (opened.tournament or player != opened.creator):
        sit_by = stamp(table.sit_by) if table.sit_by else None
        kept = table.seats[reserved]
        # Whoever is invited later did not play the game before.
        rematch = opened.rematch and kept.kept_in == opened.n
        invitation = Invitation(*whose, reserved, opened.creator, opened.tournament, sit_by, rematch)
        yield Notice("table.invitation", kept.kept_in, kept.kept_at, invitation, table)
        if table.sit_by:
            at = table.sit_by - warning_for(table.clock.time_to_sit)
            reminder = Turn(*whose, reserved, None, stamp(table.sit_by))
            yield Notice("table.deadline_near", kept.kept_in, at, reminder, table)
    elif seat is not None:
        yield from _start(table, seat, About(*whose, seat))
        if (decision := table.decision_of(seat)) and decision.deadline is not None:
            turn = Turn(*whose, seat, decision.id, stamp(decision.deadline))
            warning = warning_for(table.seats[seat].time_left)
            yield Notice("table.turn", decision.id, decision.opened_at, turn, table)
            away_until = table.seats[seat].away_until
            revision = str(away_until) if away_until > decision.opened_at else ""
            yield Notice(
                "table.deadline_near", decision.id, decision.deadline - warning, turn, table, revision=revision
            )


def _declined_seats(table: Table, creator: str) -> Iterator[Notice]:
    for number, seat in enumerate(table.seats):
        if (decline := seat.decline) and decline.player and decline.player != creator:
            declined = DeclinedSeat(
                table.id, table.opened.game, creator, table.seat_of(creator), number, decline.player
            )
            yield Notice("table.declined", decline.n, decline.at, declined, table)


def _start(table: Table, seat: int, about: About) -> Iterator[Notice]:
    """Yields the notice of a start, until the player moves. A player whose own join started the game gets none."""
    own = table.seats[seat]
    if own.joined is None or own.moves or own.departure:
        return
    last_to_join = all(other.joined.n <= own.joined.n for other in table.seats if other.joined)
    if table.status == "waiting":
        yield Notice("table.started", own.joined.n, NEVER, about, table)
    elif not (last_to_join and own.joined_at == table.started_at):
        yield Notice("table.started", own.joined.n, table.started_at, about, table)


def _walkover(table: Table, player: str) -> Iterator[Notice]:
    """Yields the notice that a bot has been given the seat that a tournament kept for this player."""
    for number, (plan, seat) in enumerate(zip(table.opened.seats, table.seats, strict=True)):
        if plan == KeptSeat(player) and seat.departure and seat.departure.how == "walkover":
            about = About(table.id, table.opened.game, player, number)
            yield Notice("table.walkover", seat.departure.n, table.started_at or table.at, about, table)


def _id(named: str) -> str:
    return "msg_" + hashlib.sha256(named.encode()).hexdigest()[:32]
