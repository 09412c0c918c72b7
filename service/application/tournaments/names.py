"""Tournaments' names. They are stored outside the log, so that they can be erased, or changed by an operator."""

from collections.abc import Collection

import sqlalchemy as sa

from domain.refusals import NotFound
from service.storage.schema import tournament_names

_STORE = sa.text(
    "INSERT INTO tournament_names (id, player, name) VALUES (:id, :player, :name) ON CONFLICT (id) DO NOTHING"
)


def store(db: sa.Connection, tournament: str, organiser: str, name: str) -> None:
    """Stores a name unless the id already has one. Call it before saving the tournament, so that none lacks one."""
    db.execute(_STORE, {"id": tournament, "player": organiser, "name": name})


def of(db: sa.Connection, tournaments: Collection[str]) -> dict[str, str]:
    query = sa.select(*tournament_names.c["id", "name"]).where(tournament_names.c.id.in_(tournaments))
    return dict(db.execute(query).all())


def organiser_and_name(db: sa.Connection, tournament: str) -> tuple[str, str]:
    """Refuses if there is no such tournament, or its name was erased with its organiser's account."""
    query = sa.select(*tournament_names.c["player", "name"]).where(tournament_names.c.id == tournament)
    if (row := db.execute(query).first()) is None:
        raise NotFound("tournament")
    return row.player, row.name


def change(db: sa.Connection, tournament: str, name: str) -> None:
    db.execute(tournament_names.update().where(tournament_names.c.id == tournament).values(name=name))
