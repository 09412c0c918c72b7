"""Works out the notices that a player is due about a table. A notice holds only what a spectator could know."""

import hashlib
from collections.abc import Iterator
from typing import Literal, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.canonical import DAY, millis, stamp
from domain.table.aggregate import Status, Table
from kifu import Result

Event = Literal["table.invitation", "table.turn", "table.deadline_near", "table.ended"]
EVENTS: tuple[Event, ...] = get_args(Event)


class About(Struct, frozen=True):
    table: str
    game: str
    player: str
    seat: int | None


class Invitation(About, frozen=True):
    creator: str


class Turn(About, frozen=True):
    decision: int
    deadline: str


class Ending(About, frozen=True):
    status: Status
    result: Result | None


class Notice(Struct, frozen=True):
    event: Event
    n: int
    """The entry that caused the notice."""
    at: int
    about: About
    history: str = ""
    """The hash of the table's latest `restored` entry, after which an `n` can stand for another entry than it did."""

    def id_for(self, webhook: str) -> str:
        """Returns the message's id, which is the same in every process and at any time."""
        named = f"{webhook} {self.about.table} {self.event} {self.n}{self.history}"
        return "msg_" + hashlib.sha256(named.encode()).hexdigest()[:32]

    def payload(self) -> bytes:
        return msgspec.json.encode({"type": self.event, "timestamp": stamp(self.at), "data": self.about})


def notices(table: Table, player: str) -> Iterator[Notice]:
    """Yields the notices that apply to a member now, or will if they do nothing. Any other notice is stale."""
    for notice in _notices(table, player):
        # After a restore, each is sent again.
        yield (
            replace(notice, n=max(notice.n, table.restored.n), history=table.restored.hash)
            if table.restored
            else notice
        )


def _notices(table: Table, player: str) -> Iterator[Notice]:
    opened, seat, reserved = table.opened, table.seat_of(player), table.seat_kept_for(player)
    whose = table.id, opened.game, player
    if table.over:
        yield Notice("table.ended", table.n, table.at, Ending(*whose, seat, table.status, table.result))
    elif reserved is not None and player != opened.creator:
        yield Notice("table.invitation", opened.n, millis(opened.at), Invitation(*whose, reserved, opened.creator))
    elif (decision := table.decision_of(seat)) and decision.deadline is not None:
        turn = Turn(*whose, seat, decision.id, stamp(decision.deadline))
        warning = min(table.seats[decision.seat].time_left // 4, DAY)
        yield Notice("table.turn", decision.id, decision.opened_at, turn)
        yield Notice("table.deadline_near", decision.id, decision.deadline - warning, turn)
