"""Mutes and suspensions. Each lasts until it expires or an operator lifts it."""

from typing import Literal

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict

from domain.canonical import stamp
from domain.refusals import Forbidden
from service.storage.schema import restrictions

RestrictionKind = Literal["muted", "suspended"]


class Restriction(Struct, frozen=True):
    player: str
    kind: RestrictionKind
    reason: str
    created_at: int
    expires_at: int | None

    def refusal(self) -> Forbidden:
        until = f" until {stamp(self.expires_at)}" if self.expires_at else ""
        return Forbidden(self.kind, f"An operator has {self.kind} this account{until}. The reason: {self.reason}")


def in_force(db: sa.Connection, now: int, *which: sa.ColumnElement[bool]) -> list[Restriction]:
    """Lists the unexpired restrictions that meet these conditions, oldest first."""
    query = sa.select(*restrictions.c[Restriction.__struct_fields__]).where(unexpired(now), *which)
    return [Restriction(*row) for row in db.execute(query.order_by(*restrictions.c["created_at", "player", "kind"]))]


def unexpired(now: int | sa.BindParameter[int]) -> sa.ColumnElement[bool]:
    return restrictions.c.expires_at.is_(None) | (restrictions.c.expires_at > now)


def must_not_be(db: sa.Connection, now: int, player: str, kind: RestrictionKind) -> None:
    if found := in_force(db, now, restrictions.c.player == player, restrictions.c.kind == kind):
        raise found[0].refusal()


def impose(db: sa.Connection, restriction: Restriction) -> None:
    """Stores a restriction, in place of any that the player has of its kind."""
    lift(db, restriction.player, restriction.kind)
    db.execute(restrictions.insert().values(asdict(restriction)))


def lift(db: sa.Connection, player: str, kind: RestrictionKind) -> bool:
    """Deletes a restriction, and returns whether there was one."""
    deleted = db.execute(restrictions.delete().where(restrictions.c.player == player, restrictions.c.kind == kind))
    return bool(deleted.rowcount)
