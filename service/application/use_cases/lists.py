"""Which of a player's tables have changed since a cursor."""

from dataclasses import dataclass
from typing import NamedTuple

from projections.read_models.follower import Follower
from projections.read_models.listings import Listed, Listings, Place
from service.application.installation import Installation


class Changed(NamedTuple):
    tables: list[Listed]
    next: Place


@dataclass(frozen=True)
class Changes:
    installation: Installation
    read_models: Follower
    listings: Listings

    def since(self, player: str, cursor: Place | None, limit: int) -> Changed:
        """A cursor is a position in the log, and `HISTORY:TABLE`. One from before a restore starts afresh."""
        self.read_models.catch_up()
        position, mark = cursor or (0, "")
        (its_history, _, table_id), history = mark.rpartition(":"), self.installation.history
        if its_history != history or position > self.read_models.position():
            position, table_id = 0, ""
        tables = self.listings.changed(player, (position, table_id), limit)
        position, table_id = tables[-1].place if tables else (position, table_id)
        return Changed(tables, (position, f"{history}:{table_id}" if history else table_id))
