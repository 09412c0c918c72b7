"""A table that is held in memory. Its entries, views, feeds and record are made by the server's own code."""

import hashlib
import uuid
from collections.abc import Sequence
from typing import Any

import msgspec

from domain.canonical import ascii_json, millis, stamp
from domain.receipts import Receipt, SigningKey
from domain.table import play, seating
from domain.table.aggregate import Decision, Table
from domain.table.entries import AnyEntry, BotSeat, KeptSeat, Level, facts_of
from kifu import Action, AnyGame, AnyObservation, Fact, Options, Viewer
from projections.views.feed import Feed
from projections.views.record import record
from projections.views.table import for_viewer, shared_view

# Every entry has this time, so that a game can be played again to the byte.
_NOW = millis("2000-01-01T00:00:00.000Z")
_CREATOR = "The arena"


class ArenaTable:
    def __init__(
        self, game: AnyGame, options: Options, seats: Sequence[tuple[str, Level | None]], deal: str, label: str
    ) -> None:
        """Starts a game. Each seat is a name, and a level if it is a built-in bot's.

        Tables with the same `deal` have the same luck, whoever sits where. The table's id follows from `label`.
        """
        ids = [_id(f"seat {seat}") for seat in range(len(seats))]
        players = {player: name for player, (name, level) in zip(ids, seats, strict=True) if level is None}
        plans = [BotSeat(level) if level else KeptSeat(player) for player, (_, level) in zip(ids, seats, strict=True)]
        self._names = players | {_id(_CREATOR): _CREATOR}
        self._key = SigningKey(_digest(f"key:{deal}"))
        terms = seating.Terms(game, options, tuple(plans))
        self._draft = seating.open_table(_id(label), _id(_CREATOR), terms, _digest(deal), self._key.public, _NOW)
        for player in players:
            seating.join(self._draft, player)
        self._feeds: list[list[bytes]] = [[] for _ in seats]

    @property
    def table(self) -> Table:
        return self._draft.table

    @property
    def entries(self) -> Sequence[AnyEntry]:
        return self._draft.entries

    def view(self, seat: int) -> dict[str, Any]:
        """Returns what `GET /v1/tables/{id}` would give the seat's player."""
        shared = shared_view(self.table, self._names, self._receipt(), programs=self._names)
        seen = for_viewer(shared, self.table, Viewer(seat))
        return msgspec.json.decode(msgspec.json.encode(seen), type=dict[str, Any])

    def feed(self, seat: int) -> list[dict[str, Any]]:
        """Returns the items of `GET /v1/tables/{id}/entries`. They are a new copy, which the caller may change."""
        encoded, feed = self._feeds[seat], Feed(self.table, Viewer(seat), self._names)
        encoded += [msgspec.json.encode(feed.item(entry)) for entry in self.entries[len(encoded) :]]
        return list(map(msgspec.json.decode, encoded))

    def facts(self, decision: Decision) -> Sequence[Fact]:
        """Returns every fact up to the entry that opened the decision, secret ones included."""
        return facts_of(self.entries[: decision.id])

    def observation(self, decision: Decision) -> AnyObservation:
        """Returns what a built-in bot would be given for the decision."""
        game, options = self.table.game, self.table.opened.options
        return game.observe(options, decision.origin.state, decision.seat, lambda: self.facts(decision))

    def move(self, decision: Decision, action: Action, maker: str | None = None) -> None:
        """Plays an action, or raises the game's `IllegalMove`."""
        if self.table.seats[decision.seat].level:
            play.move_for_bot(self._draft, decision.seat, decision.id, action, maker)
        else:
            play.move(self._draft, decision.seat, decision.id, action)

    def record(self) -> bytes:
        return ascii_json(record(self.table, self.entries, self._names, self._receipt()))

    def _receipt(self) -> Receipt:
        return self._key.receipt(self.table.id, self.table.n, self.table.hash, at=stamp(self.table.at))


def _digest(label: str) -> bytes:
    return hashlib.sha256(f"kifu-arena:{label}".encode()).digest()


def _id(label: str) -> str:
    return str(uuid.UUID(bytes=_digest(label)[:16], version=4))
