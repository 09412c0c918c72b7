"""Issues, checks and revokes bearer tokens. Each is shown once, and only its hash is stored."""

import hashlib
import secrets
import uuid

import sqlalchemy as sa
from msgspec import Struct

from domain.refusals import NotFound, Unauthenticated
from projections.sql import Sql
from service.application.accounts.cache import LookupCache
from service.application.accounts.callers import Bearer, Caller, Scope
from service.application.accounts.owning import writing_for_player
from service.application.accounts.restrictions import Restriction, unexpired
from service.storage.clock import Clock
from service.storage.schema import restrictions, tokens

PREFIX = "kifu_"

_SUSPENDED = (
    (restrictions.c.player == tokens.c.player) & (restrictions.c.kind == "suspended") & unexpired(sa.bindparam("now"))
)
_BEARER = (
    sa.select(*tokens.c["player", "scope", "id", "hash"], *restrictions.c["reason", "created_at", "expires_at"])
    .select_from(tokens.outerjoin(restrictions, _SUSPENDED))
    .where(tokens.c.hash.in_(sa.bindparam("hashes", expanding=True)))
)


class Issued(Struct, frozen=True):
    token_id: str
    token: str


class StoredToken(Struct, frozen=True):
    id: str
    label: str
    scope: Scope
    created_at: int


class Tokens:
    def __init__(self, sql: Sql, clock: Clock) -> None:
        self._sql = sql
        self._now = clock.now
        self.bearers = LookupCache(self._stored_bearers, clock.monotonic)

    def bearer(self, token: str) -> Bearer | None:
        """Returns whose token it is, or None if it is nobody's. Refuses a suspended player's."""
        return self._bearer(token_hash(token))

    def must_be_unrevoked(self, caller: Caller) -> None:
        """Checks a caller's token again, for a request that has waited since it was first checked."""
        if isinstance(caller, Bearer) and not self._bearer(caller.token_hash):
            raise Unauthenticated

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

    def of(self, player: str) -> list[StoredToken]:
        """Lists a player's tokens, oldest first."""
        query = sa.select(*(tokens.c[field] for field in StoredToken.__struct_fields__)).where(
            tokens.c.player == player
        )
        with self._sql.reading() as db:
            return [StoredToken(*row) for row in db.execute(query.order_by(tokens.c.created_at, tokens.c.id))]

    def revoke(self, player: str, token_id: str) -> None:
        if not self._delete(tokens.c.player == player, tokens.c.id == token_id):
            raise NotFound("token")

    def revoke_all(self, player: str, but: str = "") -> None:
        self._delete(tokens.c.player == player, tokens.c.id != but)

    def _delete(self, *which: sa.ColumnElement[bool]) -> int:
        with self._sql.writing() as db:
            deleted = db.execute(tokens.delete().where(*which)).rowcount
        self.bearers.clear()
        return deleted

    def _bearer(self, hashed: str) -> Bearer | None:
        found = self.bearers.get((hashed,)).get(hashed)
        if isinstance(found, Restriction):
            raise found.refusal()
        return found

    def _stored_bearers(self, hashes: list[str]) -> dict[str, Bearer | Restriction]:
        now = self._now()
        with self._sql.reading() as db:
            rows = db.execute(_BEARER, {"hashes": hashes, "now": now}).all()
        return {
            row.hash: Bearer(*row[:4]) if row.reason is None else Restriction(row.player, "suspended", *row[4:])
            for row in rows
        }


def token_hash(token: str) -> str:
    # A token has 256 random bits, so a fast hash is enough.
    return hashlib.sha256(token.encode()).hexdigest()
