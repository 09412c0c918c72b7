"""Bearer tokens. Each is shown once, and only its hash is stored."""

import hashlib
import secrets
import uuid
from collections.abc import Callable
from typing import Literal

import sqlalchemy as sa
from msgspec import Struct

from domain.refusals import NotFound
from projections.sql import Sql
from service.application.accounts.memo import Memo
from service.application.accounts.owning import writing_for_player
from service.storage.schema import tokens

PREFIX = "kifu_"

Scope = Literal["play", "account"]
"""`account` may do all that its player may. `play` may not manage the account, nor act as an operator."""

_BEARER = sa.select(tokens.c.player, tokens.c.id, tokens.c.scope).where(tokens.c.hash == sa.bindparam("hash"))


class PlayOnly(str):
    """The id of a player who calls with a `play` token. Wherever it is passed, it is never an operator's."""

    __slots__ = ()


class Bearer(Struct, frozen=True):
    player: str
    token_id: str
    scope: Scope


class Issued(Struct, frozen=True):
    token_id: str
    token: str


class Held(Struct, frozen=True):
    id: str
    label: str
    scope: Scope
    created_at: int


class Tokens:
    def __init__(self, sql: Sql, now: Callable[[], int]) -> None:
        self._sql = sql
        self._now = now
        self.bearers = Memo(self._stored_bearers, now)

    def bearer(self, token: str) -> Bearer | None:
        hashed = token_hash(token)
        return self.bearers.get((hashed,)).get(hashed)

    def issue(self, player: str, label: str = "", scope: Scope = "account") -> Issued:
        with writing_for_player(self._sql) as db:
            return self.issue_in(db, player, label, scope)

    def issue_in(
        self, db: sa.Connection, player: str, label: str = "", scope: Scope = "account", token: str | None = None
    ) -> Issued:
        issued = Issued(str(uuid.uuid4()), token or PREFIX + secrets.token_urlsafe(32))
        row = {"id": issued.token_id, "player": player, "hash": token_hash(issued.token), "label": label}
        db.execute(tokens.insert().values(**row, scope=scope, created_at=self._now()))
        return issued

    def held_by(self, player: str) -> list[Held]:
        """Oldest first."""
        query = sa.select(*(tokens.c[field] for field in Held.__struct_fields__)).where(tokens.c.player == player)
        with self._sql.reading() as db:
            return [Held(*row) for row in db.execute(query.order_by(tokens.c.created_at, tokens.c.id))]

    def revoke(self, player: str, token_id: str) -> None:
        if not self._delete(tokens.c.player == player, tokens.c.id == token_id):
            raise NotFound("token")

    def revoke_all(self, player: str, but: str = "") -> None:
        self._delete(tokens.c.player == player, tokens.c.id != but)

    def _delete(self, *which: sa.ColumnElement[bool]) -> int:
        with self._sql.writing() as db:
            deleted = db.execute(tokens.delete().where(*which)).rowcount
        self.bearers.forget()
        return deleted

    def _stored_bearers(self, hashes: list[str]) -> dict[str, Bearer]:
        with self._sql.reading() as db:
            return {hashed: Bearer(*row) for hashed in hashes for row in db.execute(_BEARER, {"hash": hashed})}


def token_hash(token: str) -> str:
    # A token has 256 random bits, so a fast hash is enough.
    return hashlib.sha256(token.encode()).hexdigest()
