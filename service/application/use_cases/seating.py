"""Opening and cancelling tables, and taking, giving up and assigning seats, within each player's limits."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from domain.games import GAMES
from domain.refusals import Conflict, Forbidden, NotFound, Unauthenticated
from domain.scheduling import KeyedLocks
from domain.store.application import Tables
from domain.table.aggregate import Table
from domain.table.entries import BotSeat, KeptSeat
from domain.table.play import seat_of
from domain.table.seating import Terms, must_be_creator, terms_of
from projections.read_models.listings import Listings
from projections.views.table import JoinedView, View
from service.application import limits
from service.application.access import TableAccess
from service.application.accounts.callers import Bearer
from service.application.accounts.deletions import Deletions
from service.application.accounts.players import Players
from service.application.idempotency import Idempotency
from service.application.keys import Keyring
from service.application.limits import Limits
from service.application.moderation.blocks import Blocks
from service.application.moderation.invitations import Invitations
from service.application.presenter import Presenter
from service.application.rematches import Rematches
from service.application.table_request import TableRequest, is_me, read_seat


@dataclass(frozen=True)
class SeatingService:
    tables: Tables
    access: TableAccess
    presenter: Presenter
    players: Players
    deletions: Deletions
    listings: Listings
    keys: Keyring
    rematches: Rematches
    idempotency: Idempotency
    limits: Limits
    blocks: Blocks
    invitations: Invitations
    _player_locks: KeyedLocks = field(default_factory=KeyedLocks, init=False)

    def open(self, caller: Bearer, request: TableRequest, retry_key: str | None) -> View:
        creator = caller.player

        def create(table_id: str) -> Table:
            terms = request.terms(creator, lambda _, name: self._id_of(name))
            return self._open(table_id, creator, terms, sit=request.seats_creator)

        table = self.idempotency.once(
            retry_key,
            ("retry", creator),
            find=self._existing,
            create=create,
            matches=lambda table: self._was_opened_by(table, creator, request),
        )
        return self.presenter.own_view(table, caller)

    def rematch(self, caller: Bearer, table_id: str) -> View:
        """Opens a rematch, or returns the one that is on offer or being played."""
        last = self._finished(caller, table_id)
        rematch_id, exists = self.rematches.find(last)
        if exists:
            return self.presenter.own_view(self.access.table(caller, rematch_id), caller)
        opened = self._open(rematch_id, caller.player, self.rematches.terms(last), sit=False)
        # Players of another game in the same line of rematches may have opened theirs first.
        return (
            self.presenter.own_view(opened, caller)
            if caller.player in opened.members
            else self.rematch(caller, table_id)
        )

    def offered_rematch(self, caller: Bearer, table_id: str) -> View:
        rematch_id, exists = self.rematches.find(self._finished(caller, table_id))
        if not exists:
            raise NotFound("rematch")
        return self.presenter.own_view(self.access.table(caller, rematch_id), caller)

    def join(self, caller: Bearer, table_id: str, seat: int | None, seed: str, signed: object = None) -> JoinedView:
        table, player = self.access.table(caller, table_id), caller.player
        already_counted = table.seat_of(player) is not None or player == table.opened.creator
        with nullcontext() if already_counted or table.opened.tournament else self._within_quota(player):
            self._must_exist(player)
            seated = self._sit(table_id, player, seat, seed, signed)
            table = self._checked(player, seated)
        joined = seated.seats[seat_of(seated, player)].joined
        assert joined is not None
        return self.presenter.joined_view(table, caller, joined)

    def leave(self, caller: Bearer, table_id: str) -> View:
        self.access.table(caller, table_id)
        self.limits.spend(limits.SEAT_CHANGES, caller.player)
        return self.presenter.own_view(self.tables.leave(table_id, caller.player), caller)

    def assign(self, caller: Bearer, table_id: str, seat: int, typed: str) -> View:
        """Says anew whom a seat of the caller's waiting table is for. With `me`, they sit down at once."""
        table, creator = self.access.table(caller, table_id), caller.player
        must_be_creator(table, creator)
        assignment = read_seat(typed, table.game, table.opened.visibility, creator, self._id_of, "seat")
        self.limits.spend(limits.SEAT_CHANGES, creator)
        others_are_bots = all(other.level for number, other in enumerate(table.seats) if number != seat)
        if isinstance(assignment, BotSeat) and others_are_bots and table.status == "waiting":
            self.limits.must_have_room(limits.BOT_TABLES, self.listings.unfinished(creator).get("host_of_bots", 0))
        with self._lock_of(creator):
            if (
                isinstance(assignment, KeptSeat)
                and table.status == "waiting"
                and not table.has_seat_for(assignment.player)
            ):
                self.invitations.admit(creator, [assignment])
            table = self.tables.assign(table_id, seat, assignment)
        if is_me(typed):
            table = self._sit(table_id, creator)
        return self.presenter.own_view(self._checked(creator, table), caller)

    def cancel(self, caller: Bearer, table_id: str) -> View:
        self.access.table(caller, table_id)
        return self.presenter.own_view(self.tables.cancel(table_id, caller.player), caller)

    def _open(self, table_id: str, creator: str, terms: Terms, *, sit: bool) -> Table:
        with self._within_quota(creator, bots_alone=all(isinstance(seat, BotSeat) for seat in terms.seats)):
            self.invitations.admit(creator, terms.seats)
            self.limits.spend(limits.NEW_TABLES, creator)
            key = self.keys.current()
            self._must_exist(creator)
            return self._checked(creator, self.tables.open(table_id, creator, terms, key, sit=sit))

    def _sit(self, table_id: str, player: str, seat: int | None = None, seed: str = "", signed: object = None) -> Table:
        table, check = self.tables.get(table_id), partial(self.blocks.must_allow_seat, player=player)
        seated = self.tables.join(table_id, player, seat, seed, signed, check)
        if table.seat_kept_for(player) is not None and player != table.opened.creator and not table.opened.tournament:
            self.invitations.accepted(table.opened.creator, player)
        return seated

    def _was_opened_by(self, table: Table, creator: str, request: TableRequest) -> bool:
        """Whether a request asks for this table's terms. An invited player may since have given up their name."""
        reserved = {number: seat.player for number, seat in enumerate(table.opened.seats) if isinstance(seat, KeptSeat)}

        def find_invited(seat: int, name: str) -> str | None:
            if player := self._id_of(name):
                return player
            return reserved[seat] if seat in reserved and self.players.gave_up_name(reserved[seat], name) else None

        return replace(terms_of(table), game=GAMES[table.game.id]) == request.terms(creator, find_invited)

    def _id_of(self, name: str) -> str | None:
        player = self.players.named(name)
        return player.id if player else None

    def _must_exist(self, player: str) -> None:
        if not self.players.existing([player]):
            raise Unauthenticated

    def _checked(self, player: str, written: Table) -> Table:
        """Follows a write that seats or invites, and withdraws whoever was deleted, suspended or blocked meanwhile."""
        withdrawn = self.deletions.withdraw_deleted(written)
        if player in withdrawn:
            self._must_exist(player)
            raise Forbidden("suspended", "An operator has suspended this account.")
        return self.blocks.separate(self.tables.get(written.id) if withdrawn else written)

    @contextmanager
    def _lock_of(self, player: str) -> Iterator[None]:
        self._player_locks.acquire(player)
        try:
            yield
        finally:
            self._player_locks.release(player)

    def _existing(self, table_id: str) -> Table | None:
        with suppress(NotFound):
            return self.tables.get(table_id)
        return None

    def _finished(self, caller: Bearer, table_id: str) -> Table:
        """Loads a finished game in which the caller had a seat."""
        table = self.access.table(caller, table_id)
        seat_of(table, caller.player)
        if table.status != "finished":
            raise Conflict("table_not_over", "A rematch follows a finished game.")
        return table

    @contextmanager
    def _within_quota(self, player: str, *, bots_alone: bool = False) -> Iterator[None]:
        """Checks the player's quota of tables, and holds their lock until the block ends.

        An invitation does not count until it is accepted, or others could use up a player's quota.
        """
        with self._lock_of(player):
            if self.limits.enforced:
                roles = self.listings.unfinished(player)
                self.limits.must_have_room(limits.OPEN_TABLES, sum(roles.values()) - roles.get("invited", 0))
                if bots_alone:
                    self.limits.must_have_room(limits.BOT_TABLES, roles.get("host_of_bots", 0))
            yield
