"""A table's entries as one viewer may read them."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from domain.table.aggregate import Table
from domain.table.entries import (
    AnyEntry,
    Cancelled,
    Extended,
    Finished,
    Forfeited,
    Joined,
    Left,
    Moved,
    Opened,
    Resigned,
    Restored,
    Started,
)
from domain.table.signing import Signable
from kifu import Fact, Result, Viewer, listed
from kifu.values import type_name
from projections.views.table import ERASED_NAME, seat_names

FeedItem = dict[str, Any]

_MOVED_BY = {
    "player": "{} moved.",
    "bot": "{} moved.",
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
                return public | {"action": msgspec.to_builtins(entry.action)} | _signature(entry)
            case Joined(seat=seat, player=player):
                # A seed and a signature stay with the player who gave them, though another may take the seat later.
                own = self._viewer.seat == seat and self._table.seats[seat].player == player
                secret = {"seed": entry.seed} | _signature(entry) if own or self._viewer.sees_all else {}
                return {"seat": seat, "player": player} | secret
            case Resigned(seats=seats):
                return {"seats": list(seats)} | (_signature(entry) if all(map(self._viewer.sees, seats)) else {})
            case Started():
                return {}
            case Opened() | Left() | Forfeited() | Extended() | Restored() | Finished() | Cancelled():
                return dict(msgspec.to_builtins(entry))

    def _fact_item(self, fact: Fact) -> FeedItem:
        return {**msgspec.to_builtins(fact), "text": self._table.game.sentence(fact, self._names)}

    def _text(self, entry: AnyEntry) -> str:
        match entry:
            case Moved(seat=seat, by=by):
                return _MOVED_BY[by].format(self._names[seat])
            case Opened(creator=creator):
                return f"{self._players.get(creator, ERASED_NAME)} opened a table of {self._table.game.title}."
            case Joined(seat=seat, player=player):
                return f"{self._players.get(player, ERASED_NAME)} took seat {seat}."
            case Left(seat=seat):
                return f"Seat {seat} was given up."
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
                return self._verdict(result)
            case Cancelled(reason=reason):
                return "The table was cancelled." if reason == "creator" else "The table expired with a seat empty."

    def _verdict(self, result: Result) -> str:
        if self._table.abandoned:
            return "Everyone left the game, so nobody won."
        first = [seat for seat, rank in enumerate(result.ranks) if rank == 1]
        if len(first) == len(result.ranks):
            return "The game ended in a draw."
        return f"{self._listed(first)} {'won' if len(first) == 1 else 'shared first place'}."

    def _listed(self, seats: Sequence[int]) -> str:
        return listed([self._names[seat] for seat in seats])


def _signature(entry: Signable) -> FeedItem:
    """This is only for the entry's own player, since anyone else could test guesses at a hidden move against it."""
    return {"signed": msgspec.to_builtins(entry.signed)} if entry.signed else {}
