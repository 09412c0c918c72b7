"""Turns a failure of the database, or a bad broker URL, into a one-line error with no traceback."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from eventsourcing.persistence import PersistenceError

from service.settings import CannotStart, Settings
from service.storage.database import UNAVAILABLE, first_line

_DATABASE_ERRORS = (*UNAVAILABLE, sa.exc.DBAPIError, PersistenceError, sqlite3.Error)


@contextmanager
def explained(settings: Settings) -> Iterator[None]:
    """Checks the broker's URL, and then raises `CannotStart` in place of any database error in the block."""
    if settings.broker_url:
        _check_broker_url(settings.broker_url)
    try:
        yield
    except Exception as error:
        if not isinstance(error, _DATABASE_ERRORS) and not type(error).__module__.startswith("psycopg"):
            raise
        which = "KIFU_DATABASE_URL names" if settings.database_url else f"is in {settings.data}"
        raise CannotStart(f"Cannot use the database that {which}: {first_line(error)}.") from None


def _check_broker_url(broker_url: str) -> None:
    """Checks only the URL's form, because Kifu starts without its broker and connects later."""
    try:
        from redis import ConnectionPool
    except ImportError:
        raise CannotStart("KIFU_BROKER_URL needs the `redis` extra: pip install '.[redis]'.") from None
    try:
        ConnectionPool.from_url(broker_url).make_connection()
        # A password with a bare / ? or # would be taken for a host or a path, and logged.
        if "@" in broker_url and set("/?#") & set(broker_url.partition("://")[2].rpartition("@")[0]):
            raise ValueError
    except (ValueError, TypeError):
        form = "redis://:PASSWORD@HOST:PORT/NUMBER, with the password percent-encoded"
        raise CannotStart(f"KIFU_BROKER_URL: Must be {form}.") from None
