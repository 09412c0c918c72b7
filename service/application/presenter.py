"""Builds views, feeds and records, by passing names, rulings and signatures to the pure projections."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.json import encode
from msgspec.structs import asdict, replace

from domain.bots import RunBot
from domain.canonical import stamp
from domain.receipts import Join, Move, Receipt, Record
from domain.recent import RecentValues
from domain.scheduling import Pool, offload
from domain.store.application import Tables
from domain.store.repository import TABLES_CACHED
from domain.table.aggregate import Table
from domain.table.entries import AnyEntry, AnyMoved, Joined, players_named_in
from kifu import Viewer
from projections.views.explanation import Explanation, explain
from projections.views.feed import Feed, FeedItem
from projections.views.record import record
from projections.views.summary import Summary, addressed
from projections.views.table import JoinedView, RulingView, View, for_viewer, shared_view
from service.application.access import must_be_over
from service.application.accounts.callers import Caller
from service.application.accounts.players import Players
from service.application.chat import ChatLog
from service.application.disputes import Disputes
from service.application.keys import Keyring

# A table's views are shared only just after a move, and can take 50 KB.
_SHARED_VIEWS = 64
_SHARED_FEED_ITEMS = 256


class Presenter:
    def __init__(
        self, tables: Tables, players: Players, keys: Keyring, disputes: Disputes, chat: ChatLog, run_strong: RunBot
    ) -> None:
        """`run_strong` runs a strong bot again, for an explanation."""
        self._run_strong = run_strong
        self._tables = tables
        self._players = players
        self._keys = keys
        self._disputes = disputes
        self._chat = chat
        # Cached, because every seat's view of an entry carries the same receipt.
        self._signed = lru_cache(TABLES_CACHED)(self._sign)
        self._views: RecentValues[tuple[View, dict[Viewer, bytes]]] = RecentValues(_SHARED_VIEWS)
        self._feed_items: RecentValues[bytes] = RecentValues(_SHARED_FEED_ITEMS)

    def view(self, table: Table, viewer: Viewer, caller: Caller) -> View:
        """Returns the table as `viewer` sees it. Whether a ruling's reason is included depends on `caller` alone."""
        return for_viewer(self._shared_view(table, self._disputes.ruling(table, caller)), table, viewer)

    def encoded_view(self, table: Table, viewer: Viewer, caller: Caller) -> bytes:
        """The view's JSON. It is made once for all who share it, unless a ruling could make it differ among them."""
        if table.status == "finished":
            return encode(self.view(table, viewer, caller))
        key = table.hash, self._players.names_version()
        shared, by_viewer = self._views.get(key) or self._views.put(key, (self._shared_view(table), {}))
        if viewer not in by_viewer:
            by_viewer[viewer] = encode(for_viewer(shared, table, viewer))
        return by_viewer[viewer]

    def encoded_feed(self, table: Table, viewer: Viewer, after: int, limit: int, pool: Pool) -> Sequence[bytes]:
        """The JSON of each entry. Recent ones are made once for all who share them, and others are read in `pool`."""
        recent = self._tables.table_repository.recent_entries(table, after)
        if recent is None:
            return offload(
                lambda: list(map(encode, self._feed(table, viewer, self._stored(table, after, limit)))), pool
            )
        # All that an item depends on beside its entry. A seat's secrets stay with the player who had it at the time.
        occupant = None if viewer.seat is None else table.seats[viewer.seat].player
        made, reader = self._feed_items, (viewer, occupant, table.status, self._players.names_version())
        return [
            made.get((entry.hash, reader))
            or made.put((entry.hash, reader), encode(*self._feed(table, viewer, [entry])))
            for entry in recent[:limit]
        ]

    def own_view(self, table: Table, caller: Caller) -> View:
        """Returns the view from the caller's seat, or a spectator's if they have none."""
        return self.view(table, Viewer(table.seat_of(caller.player)), caller)

    def joined_view(self, table: Table, caller: Caller, joined: Joined) -> JoinedView:
        join = Join(joined.seat, joined.seed)
        receipt = self._keys.signer(table.opened.key).receipt(table.id, joined.n, joined.hash, at=joined.at, join=join)
        return JoinedView(**asdict(self.own_view(table, caller)), joined=receipt)

    def summaries(self, stored: Sequence[Summary], player: str | None) -> list[Summary]:
        ids = {seat.player for table in stored for seat in table.seats if seat.player}
        names, programs = self._players.names(ids), self._players.programs(ids)
        chat = self._chat.last_lines([table.id for table in stored], player) if player and player in ids else {}
        finished = [table.id for table in stored if table.status == "finished"]
        rulings = self._disputes.rulings(finished) if finished else {}
        return [
            addressed(table, player, names, programs, rulings.get(table.id), chat.get(table.id, 0)) for table in stored
        ]

    def record(self, table: Table) -> Record:
        must_be_over(table, "The record holds every secret")
        entries = self._tables.table_repository.entries(table.id)
        rulings = self._disputes.signed_rulings(table.id, self._keys.signer(table.opened.key).signature)
        return replace(record(table, entries, self._players.names(table.members), self.receipt(table)), rulings=rulings)

    def explanation(self, table: Table, n: int) -> Explanation:
        must_be_over(table, "An explanation shows secrets")
        entries = self._tables.table_repository.entries(table.id, until=min(n, table.n))
        return explain(
            entries,
            table.server_seed,
            n,
            self._players.names(table.members | players_named_in(entries)),
            self._run_strong,
        )

    def receipt(self, table: Table) -> Receipt:
        return self._signed(table.opened.key, table.id, table.n, table.hash, stamp(table.at))

    def move_receipt(self, table: Table, moved: AnyMoved) -> Receipt:
        return self._sign(
            table.opened.key, table.id, moved.n, moved.hash, moved.at, Move(moved.seat, moved.decision, moved.action)
        )

    def _stored(self, table: Table, after: int, limit: int) -> Sequence[AnyEntry]:
        return self._tables.table_repository.entries(table.id, after, min(table.n, after + limit))

    def _feed(self, table: Table, viewer: Viewer, entries: Sequence[AnyEntry]) -> list[FeedItem]:
        names = self._players.names(table.members | players_named_in(entries))
        return list(map(Feed(table, viewer, names).item, entries))

    def _shared_view(self, table: Table, ruling: RulingView | None = None) -> View:
        ids = table.members
        return shared_view(table, self._players.names(ids), self.receipt(table), ruling, self._players.programs(ids))

    def _sign(self, key: str, table_id: str, n: int, entry_hash: str, at: str, move: Move | None = None) -> Receipt:
        return self._keys.signer(key).receipt(table_id, n, entry_hash, move, at)
