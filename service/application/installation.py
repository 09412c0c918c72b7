"""Settings and secrets that every machine of an installation shares, through the database."""

import hmac
import secrets
import uuid
from functools import cached_property

import sqlalchemy as sa

from domain.canonical import jcs
from projections.sql import Sql
from service.storage.schema import installation

IS_BACKUP = "backup"
"""The name of the row that `kifu backup` adds to its copy."""


class Installation:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    def prepare(self) -> None:
        if not self._read("id_secret"):
            self._write("id_secret", secrets.token_hex(32))

    @property
    def sign_up_open(self) -> bool:
        return self._read("sign_up") != "closed"

    def allow_sign_up(self, allowed: bool) -> None:
        self._write("sign_up", "open" if allowed else "closed")

    @property
    def is_backup(self) -> bool:
        return bool(self._read(IS_BACKUP))

    @property
    def history(self) -> str:
        """An id that changes at each restore, after which positions in the log stand for other events than before."""
        return self._read("history")

    def begin_history(self, db: sa.Connection, history: str) -> None:
        db.execute(installation.delete().where(installation.c.name.in_([IS_BACKUP, "history"])))
        db.execute(installation.insert().values(name="history", value=history))

    def derived_id(self, *cause: str) -> str:
        """Returns a keyed hash of `cause` as a UUID: the same for the same cause, and impossible to guess."""
        return str(uuid.UUID(bytes=hmac.digest(self._id_secret, jcs(cause), "sha256")[:16], version=4))

    def lock(self, db: sa.Connection) -> None:
        """Makes every other transaction that calls this wait until this one has ended."""
        db.execute(sa.select(installation.c.name).where(installation.c.name == "id_secret").with_for_update())

    @cached_property
    def _id_secret(self) -> bytes:
        return bytes.fromhex(self._read("id_secret"))

    def _read(self, name: str) -> str:
        with self._sql.reading() as db:
            return db.scalar(sa.select(installation.c.value).where(installation.c.name == name)) or ""

    def _write(self, name: str, value: str) -> None:
        with self._sql.writing() as db:
            db.execute(installation.delete().where(installation.c.name == name))
            db.execute(installation.insert().values(name=name, value=value))
