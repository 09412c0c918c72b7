"""What is known of a table even when it cannot be replayed."""

from msgspec import Struct

from domain.table.aggregate import Status, Table
from domain.table.outcome import outcome


class TableMetadata(Struct, frozen=True):
    """Enough of a table to decide who may see it, and to dispute it."""

    id: str
    game: str | None
    status: Status
    n: int
    private: bool
    members: frozenset[str]
    players: tuple[str | None, ...]
    """By seat."""
    tournament: str | None = None

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")


def metadata_of(table: Table) -> TableMetadata:
    private, players = table.opened.visibility == "private", tuple(seat.player for seat in table.seats)
    # A game that has ended is over, even if the row that says so was lost.
    status: Status = "finished" if table.status == "playing" and outcome(table) else table.status
    return TableMetadata(
        table.id, table.game.id, status, table.n, private, frozenset(table.members), players, table.opened.tournament
    )
