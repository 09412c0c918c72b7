"""Tournaments' names. They are stored outside the log, so that deleting the organiser's account erases them."""

from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from projections.sql import Sql
from service.application.accounts.owning import writing_for_player
from service.storage.schema import tournament_names

_STORE = sa.text(
    "INSERT INTO tournament_names (id, player, name) VALUES (:id, :player, :name) ON CONFLICT (id) DO NOTHING"
)


@dataclass(frozen=True)
class TournamentNames:
    sql: Sql

    def store(self, tournament: str, organiser: str, name: str) -> None:
        """Stores a name unless the id already has one. Call it before saving the tournament, so that none lacks one."""
        with writing_for_player(self.sql) as db:
            db.execute(_STORE, {"id": tournament, "player": organiser, "name": name})

    def of(self, tournaments: Collection[str]) -> dict[str, str]:
        query = sa.select(tournament_names.c.id, tournament_names.c.name).where(tournament_names.c.id.in_(tournaments))
        with self.sql.reading() as db:
            return dict(db.execute(query).all())
