"""The server's signing keys, which are stored in the database so that every machine and every backup has them."""

import secrets
from collections.abc import Callable

import sqlalchemy as sa
from msgspec import Struct

from domain.canonical import stamp
from domain.receipts import SigningKey
from domain.scheduling import offload
from projections.sql import Sql
from projections.views.table import Time
from service.storage.schema import signing_keys

_CURRENT = sa.select(signing_keys.c.public).order_by(signing_keys.c.serial.desc()).limit(1)


class PublicKey(Struct, frozen=True):
    """An Ed25519 public key in hex. New tables are signed with the `current` one."""

    key: str
    created_at: Time
    current: bool


class Keyring:
    def __init__(self, sql: Sql, now: Callable[[], int]) -> None:
        self._sql = sql
        self._now = now
        self._by_public: dict[str, SigningKey] = {}

    def prepare(self) -> None:
        if not self.listed():
            self.replace()

    def replace(self) -> str:
        """Creates the key that new tables will use. Tables that are already open keep theirs."""
        secret = secrets.token_bytes(32)
        public = SigningKey(secret).public
        with self._sql.writing() as db:
            serial = db.execute(sa.select(sa.func.count()).select_from(signing_keys)).scalar_one() + 1
            row = {"serial": serial, "public": public, "secret": secret.hex(), "created_at": self._now()}
            db.execute(signing_keys.insert().values(row))
        return public

    def listed(self) -> list[PublicKey]:
        """Lists the public keys, oldest first."""
        query = sa.select(signing_keys.c.public, signing_keys.c.created_at).order_by(signing_keys.c.serial)
        with self._sql.reading() as db:
            rows = db.execute(query).all()
        return [PublicKey(key, stamp(at), current=key == rows[-1].public) for key, at in rows]

    def current(self) -> str:
        with self._sql.reading() as db:
            return str(db.scalar(_CURRENT))

    def signer(self, public: str) -> SigningKey:
        if public not in self._by_public:
            self._by_public[public] = offload(lambda: self._stored(public))
        return self._by_public[public]

    def _stored(self, public: str) -> SigningKey:
        with self._sql.reading() as db:
            secret = db.execute(sa.select(signing_keys.c.secret).where(signing_keys.c.public == public)).scalar_one()
        return SigningKey(bytes.fromhex(secret))
