"""Finds the rematch of a finished game, by a rule that does not depend on who asks."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from domain.games import GAMES
from domain.table.aggregate import Table
from domain.table.entries import BotSeat, ClosedSeat, KeptSeat
from domain.table.seating import Terms, terms_of
from projections.read_models.listings import UNFINISHED, Listings
from service.application.accounts.players import Players
from service.application.installation import Installation


class Rematch(NamedTuple):
    table_id: str
    exists: bool


@dataclass(frozen=True)
class Rematches:
    """Each table's id gives the id of the next, so two players who ask at once try to open the same table."""

    listings: Listings
    players: Players
    installation: Installation

    def find(self, last: Table) -> Rematch:
        """Returns the newest later table that is not over and has a seat for each player, or else the id for one."""
        wanted = self._undeleted_players(last)
        found, table_id = None, self.installation.derived_id("rematch", last.id)
        while table := self.listings.summary(table_id):
            if table.status in UNFINISHED and wanted <= {seat.player for seat in table.seats}:
                found = table_id
            table_id = self.installation.derived_id("rematch", table_id)
        return Rematch(found or table_id, found is not None)

    def terms(self, last: Table) -> Terms:
        """Every seat is kept, so that each player can add a seed. That of a deleted account is closed."""
        remaining = self._undeleted_players(last)
        seats = tuple(
            BotSeat(seat.level) if seat.level else KeptSeat(seat.player) if seat.player in remaining else ClosedSeat()
            for seat in last.seats
        )
        return replace(terms_of(last), game=GAMES[last.game.id], seats=seats, rematch=True)

    def _undeleted_players(self, last: Table) -> set[str]:
        return self.players.existing([seat.player for seat in last.seats if seat.player])
