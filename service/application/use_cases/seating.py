"""Opening tables and taking seats, within each player's limits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from threading import Lock

from msgspec.structs import replace

from domain.games import GAMES
from domain.refusals import Conflict, NotFound, Unauthenticated
from domain.store.application import Tables
from domain.table.aggregate import Table
from domain.table.entries import BotSeat, KeptSeat, OpenSeat
from domain.table.play import seat_of
from domain.table.seating import Terms, terms_of
from projections.read_models.follower import Follower
from projections.read_models.listings import Listings
from service.application import limits
from service.application.accounts.deletions import Deletions
from service.application.accounts.players import Players
from service.application.idempotency import Idempotency
from service.application.installation import Installation
from service.application.keys import Keyring
from service.application.limits import Limits

_LOCKS = 64


class SeatingService:
    def __init__(
        self,
        tables: Tables,
        players: Players,
        keys: Keyring,
        installation: Installation,
        limits: Limits,
        read_models: Follower,
        listings: Listings,
        idempotency: Idempotency,
        deletions: Deletions,
    ) -> None:
        self._tables = tables
        self._players = players
        self._keys = keys
        self._installation = installation
        self._limits = limits
        self._read_models = read_models
        self._listings = listings
        self._idempotency = idempotency
        self._deletions = deletions
        self._locks = [Lock() for _ in range(_LOCKS)]

    def open(self, creator: str, terms: Terms, *, sit: bool, retry_key: str | None) -> Table:
        return self._idempotency.once(
            retry_key,
            ("retry", creator),
            find=self._existing,
            create=lambda table_id: self._open(table_id, creator, terms, sit=sit),
            matches=lambda table: replace(terms_of(table), game=GAMES[table.game.id]) == terms,
        )

    def rematch(self, last: Table, player: str) -> Table:
        """The same table for everyone who asks, with each seat kept, so that all can add a seed to its deal."""
        seat_of(last, player)
        if last.status != "finished":
            raise Conflict("table_not_over", "A rematch follows a finished game.")
        table_id = self._installation.derived_id("rematch", last.id)
        while (table := self._existing(table_id)) and (table.status == "cancelled" or player not in table.members):
            table_id = self._installation.derived_id("rematch", table_id)
        return table or self._open(table_id, player, self._same_again(last), sit=False)

    def join(self, table: Table, player: str, seat: int | None, seed: str) -> Table:
        has_room = table.seat_of(player) is not None or player == table.opened.creator
        with nullcontext() if has_room else self._room_for(player):
            return self._seating(player, lambda: self._tables.join(table.id, player, seat, seed))

    def _open(self, table_id: str, creator: str, terms: Terms, *, sit: bool) -> Table:
        with self._room_for(creator, bots_alone=all(isinstance(seat, BotSeat) for seat in terms.seats)):
            self._limits.spend(limits.NEW_TABLES, creator)
            key = self._keys.current()
            return self._seating(creator, lambda: self._tables.open(table_id, creator, terms, key, sit=sit))

    def _seating(self, player: str, write: Callable[[], Table]) -> Table:
        """Makes a write that seats or invites players, any of whom may be deleting their account just now."""
        if self._players.existing([player]):
            table = self._deletions.without_deleted(write())
            if self._players.existing([player]):
                return table
        raise Unauthenticated

    def _existing(self, table_id: str) -> Table | None:
        with suppress(NotFound):
            return self._tables.get(table_id)
        return None

    def _same_again(self, last: Table) -> Terms:
        present = self._players.names(last.members)
        seats = tuple(
            BotSeat(seat.level) if seat.level else KeptSeat(seat.player) if seat.player in present else OpenSeat()
            for seat in last.seats
        )
        return replace(terms_of(last), game=GAMES[last.game.id], seats=seats)

    @contextmanager
    def _room_for(self, player: str, *, bots_alone: bool = False) -> Iterator[None]:
        """An invitation takes no room until it is accepted, or others could use a player's room up."""
        with self._locks[hash(player) % _LOCKS]:
            if self._limits.enforced:
                self._read_models.catch_up()
                roles = self._listings.unfinished(player)
                self._limits.must_have_room(limits.OPEN_TABLES, sum(roles.values()) - roles.get("invited", 0))
                if bots_alone:
                    self._limits.must_have_room(limits.BOT_TABLES, roles.get("host_of_bots", 0))
            yield
