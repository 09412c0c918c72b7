"""Why a command cannot go on, in one line and with no traceback."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from eventsourcing.persistence import PersistenceError

from service.settings import CannotStart, Settings
from service.storage.database import UNAVAILABLE

_OF_A_DATABASE = (*UNAVAILABLE, sa.exc.DBAPIError, PersistenceError, sqlite3.Error)


@contextmanager
def explained(settings: Settings) -> Iterator[None]:
    if settings.broker_url:
        _must_be_usable(settings.broker_url)
    try:
        yield
    except Exception as error:
        if not isinstance(error, _OF_A_DATABASE) and not type(error).__module__.startswith("psycopg"):
            raise
        which = "KIFU_DATABASE_URL names" if settings.database_url else f"is in {settings.data}"
        raise CannotStart(f"Cannot use the database that {which}: {headline(error)}.") from None


def headline(error: BaseException) -> str:
    """A driver's first line. Those after it can quote a row."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0].rstrip(".") or type(error).__name__


def _must_be_usable(broker_url: str) -> None:
    """It need not answer: Kifu starts without its broker, and finds it later."""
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
