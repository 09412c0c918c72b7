"""A table's entries as one viewer may read them."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from domain.table.aggregate import Table
from domain.table.entries import (
    AnyEntry,
    Assigned,
    BotSeat,
    Cancelled,
    Declined,
    Extended,
    Finished,
    Forfeited,
    Joined,
    KeptSeat,
    Left,
    Moved,
    Opened,
    Resigned,
    Restored,
    Seating,
    Started,
    Vacation,
)
from domain.table.signing import Signable
from kifu import Fact, Result, Viewer, listed
from kifu.values import type_name
from projections.views.table import ERASED_NAME, seat_names

FeedItem = dict[str, Any]

_MOVED_BY = {
    "player": "{} moved.",
    "bot": "{} moved.",
    "plan": "{} moved, as planned.",
    "timeout": "{} ran out of time, so a bot moved for them.",
    "stand_in": "A bot moved for {}.",
}
_RESTORED = (
    "The server was restored from a backup. Any later moves were lost, and the hidden cards may have become known. "
    "The game is not rated, and whoever is to move has all their time again."
)


class Feed:
    """Renders entries for a viewer. `table` must be at or after those entries. `names` are by player id."""

    def __init__(self, table: Table, viewer: Viewer, names: Mapping[str, str]) -> None:
        self._table = table
        self._viewer = viewer
        self._players = names
        self._names = seat_names(table, names)

    def item(self, entry: AnyEntry) -> FeedItem:
        head = {"n": entry.n, "at": entry.at, "type": type_name(type(entry)), "hash": entry.hash}
        facts = self._viewer.audible(entry.facts) if isinstance(entry, Started | Moved) else []
        return (
            head
            | self._contents(entry)
            | {"text": self._text(entry), "facts": [self._fact_item(fact) for fact in facts]}
        )

    def _contents(self, entry: AnyEntry) -> FeedItem:
        match entry:
            case Moved(seat=seat):
                public: FeedItem = {"seat": seat, "decision": entry.decision, "by": entry.by}
                if entry.bot:
                    public["bot"] = entry.bot
                if not self._viewer.sees(seat):
                    return public
                own = {"action": entry.action, "signed": entry.signed, "plan": entry.plan, "step": entry.step}
                return public | {name: msgspec.to_builtins(value) for name, value in own.items() if value is not None}
            case Joined(seat=seat, player=player):
                # A seed and a signature stay with the player who gave them, though another may take the seat later.
                gave_it = self._viewer.seat == seat and self._table.seats[seat].player == player
                secret = {"seed": entry.seed} | _signature(entry) if gave_it or self._viewer.sees_all else {}
                return {"seat": seat, "player": player} | secret
            case Resigned(seats=seats):
                return {"seats": list(seats)} | (_signature(entry) if all(map(self._viewer.sees, seats)) else {})
            case Started():
                return {}
            case (
                Opened()
                | Left()
                | Declined()
                | Assigned()
                | Forfeited()
                | Extended()
                | Vacation()
                | Restored()
                | Finished()
                | Cancelled()
            ):
                return dict(msgspec.to_builtins(entry))

    def _fact_item(self, fact: Fact) -> FeedItem:
        return {**msgspec.to_builtins(fact), "text": self._table.game.sentence(fact, self._names)}

    def _text(self, entry: AnyEntry) -> str:
        match entry:
            case Moved(seat=seat, by=by):
                return _MOVED_BY[by].format(self._names[seat])
            case Opened(tournament=str()):
                return f"A tournament opened a table of {self._table.game.title}."
            case Opened(creator=creator):
                return f"{self._players.get(creator, ERASED_NAME)} opened a table of {self._table.game.title}."
            case Joined() | Left() | Declined() | Assigned():
                return self._seating(entry)
            case Vacation(seat=seat, until=until):
                return f"{self._names[seat]} is {'back' if until == entry.at else f'away until {until}'}."
            case Started():
                return "The game started."
            case Resigned(seats=seats):
                return f"{self._listed(seats)} resigned."
            case Forfeited(seats=seats):
                return f"{self._listed(seats)} ran out of time and forfeited."
            case Extended():
                return f"The service was down from {entry.start} to {entry.end}, and that time was given back."
            case Restored():
                return _RESTORED
            case Finished(result=result):
                return self._ending(result)
            case Cancelled(reason=reason):
                return "The table was cancelled." if reason == "creator" else "The table expired with a seat empty."

    def _seating(self, entry: Seating) -> str:
        match entry:
            case Joined(seat=seat, player=player):
                return f"{self._players.get(player, ERASED_NAME)} took seat {seat}."
            case Left(seat=seat):
                return f"Seat {seat} was given up."
            case Declined(seat=seat) if self._table.opened.tournament:
                return f"Seat {seat} was declined."
            case Assigned(seat=seat) if self._table.opened.tournament:
                return f"Seat {seat} is a walkover: its player ranks last, and a bot takes their place."
            case Declined(seat=seat):
                return f"Seat {seat} was declined, and is closed."
            case Assigned(seat=seat, to=KeptSeat(player=player)):
                return f"Seat {seat} is now kept for {self._players.get(player, ERASED_NAME)}."
            case Assigned(seat=seat, to=BotSeat(level=level)):
                return f"Seat {seat} was given to a {level} bot."
            case Assigned(seat=seat, to=assignment):
                return f"Seat {seat} is now {type_name(type(assignment))}."

    def _ending(self, result: Result) -> str:
        if self._table.abandoned:
            return "Everyone left the game, so nobody won."
        first = [seat for seat, rank in enumerate(result.ranks) if rank == 1]
        if len(first) == len(result.ranks):
            return "The game ended in a draw."
        return f"{self._listed(first)} {'won' if len(first) == 1 else 'shared first place'}."

    def _listed(self, seats: Sequence[int]) -> str:
        return listed([self._names[seat] for seat in seats])


def _signature(entry: Signable) -> FeedItem:
    """Returns an entry's `signed`. Only its player may get it: others could test guesses at a hidden move with it."""
    return {"signed": msgspec.to_builtins(entry.signed)} if entry.signed else {}
