"""Whom a player may invite, and how often."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from domain.refusals import Forbidden
from domain.store.application import Tables
from domain.store.unreadable import UnreadableTable
from domain.table.entries import Assignment, KeptSeat
from projections.read_models.listings import Listings
from service.application import limits
from service.application.accounts.players import Players
from service.application.limits import Limits
from service.application.moderation.blocks import Blocks


@dataclass(frozen=True)
class Invitations:
    tables: Tables
    listings: Listings
    players: Players
    blocks: Blocks
    limits: Limits

    def admit(self, inviter: str, seats: Iterable[Assignment]) -> None:
        """Refuses the invitations among these seats, or counts them. A block and a suspension are refused alike."""
        invited = {seat.player for seat in seats if isinstance(seat, KeptSeat)} - {inviter}
        if not invited:
            return
        if barred := self.blocks.blockers_among(inviter, invited) | (invited - self.players.active(invited)):
            name = min(self.players.names(barred).values(), default="That player")
            raise Forbidden("forbidden", f"{name} cannot be invited.")
        for player in invited if self.limits.enforced else ():
            self.limits.must_have_room(limits.OPEN_INVITATIONS, self._open(inviter, player))
        self.limits.spend_each(limits.INVITATIONS, [_pair(inviter, player) for player in invited])

    def accepted(self, inviter: str, player: str) -> None:
        """Starts the count of invitations afresh, since this player wants them."""
        self.limits.reset(limits.INVITATIONS, _pair(inviter, player))

    def _open(self, inviter: str, player: str) -> int:
        """Counts the unanswered invitations."""
        count = 0
        for table_id in self.listings.shared(player, inviter, "waiting", role="invited"):
            with suppress(UnreadableTable):
                count += self.tables.get(table_id).opened.creator == inviter
        return count


def _pair(inviter: str, player: str) -> str:
    return f"{inviter}:{player}"
