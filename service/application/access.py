"""Who may see a table, and as which viewer."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from domain.refusals import Conflict, Forbidden, Malformed, NotFound
from domain.store.application import Tables
from domain.store.tournaments import TournamentRepository
from domain.store.unreadable import DamagedTournament, UnreadableTable
from domain.table.aggregate import Table
from domain.table.metadata import TableMetadata, metadata_of
from kifu.viewer import ALL, Viewer
from service.application.accounts.callers import Caller
from service.application.accounts.players import Players
from service.application.auditor import Auditor

SeatChoice = int | Literal["all"] | None
"""The seat whose view a caller asks for. None means their own."""


@dataclass(frozen=True)
class TableAccess:
    """Loads tables for a caller. A private table that they may not see is reported as not found."""

    tables: Tables
    auditor: Auditor
    players: Players
    tournaments: TournamentRepository

    def table(self, caller: Caller, table_id: str) -> Table:
        return self.checked(caller, self.unchecked(caller, table_id))

    def unchecked(self, caller: Caller, table_id: str, n: int | None = None) -> Table:
        """Loads the table as it was after entry `n`. Access is checked only before a failure to load is reported."""
        try:
            return self.tables.get(table_id, n)
        except UnreadableTable:
            self.metadata(caller, table_id)
            raise

    def checked(self, caller: Caller, table: Table) -> Table:
        """Returns the table if the caller may see it."""
        if table.opened.visibility != "private" or self.may_see(caller, metadata_of(table)):
            return table
        raise NotFound("table")

    def metadata(self, caller: Caller, table_id: str) -> TableMetadata:
        """Loads a table's metadata, which works even when its rows are damaged."""
        if self.may_see(caller, table := self.auditor.metadata(table_id)):
            return table
        raise NotFound("table")

    def may_see(self, caller: Caller, table: TableMetadata) -> bool:
        """A private table is visible to its members, to its tournament's and, once it is over, to operators."""
        if not table.private or caller.player in table.members:
            return True
        with suppress(DamagedTournament, NotFound):
            if table.tournament and caller.player in self.tournaments.members_of_started(table.tournament):
                return True
        return table.over and self.players.is_operator(caller)


def viewer_for(caller: Caller, table: Table, seat: SeatChoice, earlier: Table | None = None) -> Viewer:
    """Returns the viewer for `seat`, if the caller may use it. `earlier` is the past position being viewed, if any."""
    if isinstance(seat, int) and seat >= len(table.seats):
        raise Malformed({"seat": [f"This table has seats 0 to {len(table.seats) - 1}."]})
    if seat is not None and table.over:
        return ALL if seat == "all" else Viewer(seat)
    if seat not in (None, table.seat_of(caller.player)):
        raise Forbidden("forbidden", "Until the table is over, you can look only through your own seat.")
    return Viewer((earlier or table).seat_of(caller.player))


def must_be_over(table: Table | TableMetadata, because: str) -> None:
    """Refuses to give out secrets while a table is waiting or playing. `because` starts the refusal's sentence."""
    if not table.over:
        raise Conflict("table_not_over", f"{because}, so it is given out when the table is over.")
