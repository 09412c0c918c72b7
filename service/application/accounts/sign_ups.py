"""Signs players up, in such a way that a request whose response was lost can be sent again."""

import base64
import hmac
import secrets
from collections.abc import Callable
from dataclasses import dataclass

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict

from domain.canonical import DAY, jcs
from domain.refusals import Forbidden, Malformed, Unauthenticated
from projections.sql import Sql
from service.application import limits
from service.application.accounts.names import display_name
from service.application.accounts.players import Player, Players
from service.application.accounts.tokens import PREFIX, Tokens, token_hash
from service.application.idempotency import Idempotency, key_reused
from service.application.installation import Installation
from service.application.limits import Limits
from service.storage.schema import sign_ups

# 128 random bits, in base64.
SHORTEST_KEY = 22
KEY_LIFE = DAY


class _SignUp(Struct, frozen=True):
    player: str
    salt: str
    token_hash: str


@dataclass(frozen=True)
class SignUps:
    """Derives a player's first token from the `Idempotency-Key`, the request and a stored salt.

    So a retry gets the same token, which nobody can compute from the database alone, nor at all once the salt is gone.
    """

    sql: Sql
    now: Callable[[], int]
    installation: Installation
    idempotency: Idempotency
    limits: Limits
    players: Players
    tokens: Tokens

    def sign_up(self, name: str, password: str | None, address: str, key: str | None, bot: bool) -> tuple[Player, str]:
        """Returns the new player and their first token."""
        if key is None:
            self._admit(address)
            player, issued = self.players.sign_up(name, password, bot)
            return player, issued.token
        if len(key) < SHORTEST_KEY:
            rule = f"For a sign-up it is a secret. Must be random, and {SHORTEST_KEY} characters at least."
            raise Malformed({"Idempotency-Key": [rule]})

        def token(salt: str) -> str:
            digest = hmac.digest(key.encode(), jcs([salt, display_name(name), password, bot]), "sha256")
            return PREFIX + base64.urlsafe_b64encode(digest).decode().rstrip("=")

        def create(sign_up_id: str) -> _SignUp:
            self._admit(address)
            first = token(salt := secrets.token_hex(16))
            with self.players.adding(name, password, bot) as (db, player):
                self.tokens.issue_in(db, player.id, token=first)
                return self._store(db, sign_up_id, _SignUp(player.id, salt, token_hash(first)))

        made = self.idempotency.once(
            key,
            ("sign-up",),
            find=self._find,
            create=create,
            matches=lambda made: hmac.compare_digest(made.token_hash, token_hash(token(made.salt))),
        )
        if self.tokens.bearer(token(made.salt)) is None:
            raise Unauthenticated("The token that this sign-up gave has been revoked.")
        return self.players.get(made.player), token(made.salt)

    def _admit(self, address: str) -> None:
        if not self.installation.sign_up_open:
            raise Forbidden("forbidden", "This server is closed to new players. Ask its operator for an account.")
        self.limits.spend(limits.SIGN_UPS, address)

    def _find(self, sign_up_id: str) -> _SignUp | None:
        query = sa.select(*(sign_ups.c[field] for field in _SignUp.__struct_fields__))
        with self.sql.reading() as db:
            row = db.execute(query.where(sign_ups.c.id == sign_up_id, sign_ups.c.expires_at > self.now())).first()
        return _SignUp(*row) if row else None

    def _store(self, db: sa.Connection, sign_up_id: str, made: _SignUp) -> _SignUp:
        db.execute(sign_ups.delete().where(sign_ups.c.id == sign_up_id, sign_ups.c.expires_at <= self.now()))
        try:
            db.execute(sign_ups.insert().values(id=sign_up_id, expires_at=self.now() + KEY_LIFE, **asdict(made)))
        except sa.exc.IntegrityError:
            raise key_reused() from None
        return made
