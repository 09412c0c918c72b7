"""Connections to PostgreSQL that never keep a request waiting long, and that come back as soon as the server does."""

import select
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.abc import RV, PQGen
from psycopg.conninfo import conninfo_to_dict

from service.settings import CannotStart
from service.storage.database import Unavailable

APPLICATION = "kifu"
# In this order, so that a request outlasts a frozen machine's locks, and a server that is up always answers in time.
FROZEN_SECONDS = 3
_STATEMENT_SECONDS = 4
_SILENCE_SECONDS = 5
_CONNECT_SECONDS = 3
_FAIL_FAST_SECONDS = 1

# The server's own defaults would hold a vanished machine's locks for two hours, and may answer before the disk has.
_EVERY_SESSION = """
    SET default_transaction_isolation = 'read committed';
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 5;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
"""
_HURRIED_SESSION = f"""
    SET statement_timeout = '{_STATEMENT_SECONDS}s'; SET idle_in_transaction_session_timeout = '{FROZEN_SECONDS}s'
"""


class Address:
    def __init__(self, url: str) -> None:
        self._url = url
        self._silent_until = 0.0
        self.place = _without_password(url)

    def connect(self, **options: Any) -> psycopg.Connection[Any]:
        """Every wait on it is bounded."""
        try:
            connection = _Hurried.connect(self._url, **_options(APPLICATION), **options)
        except psycopg.errors.ConnectionTimeout:
            self.fell_silent()
            raise
        connection.address = self
        connection.execute(_EVERY_SESSION + _HURRIED_SESSION)
        return connection

    def connect_patiently(self) -> psycopg.Connection[Any]:
        """For a migration, which takes as long as it takes."""
        connection = psycopg.connect(self._url, **_options(f"{APPLICATION} set-up"))
        connection.execute(_EVERY_SESSION)
        return connection

    def pool(self, size: int, **options: Any) -> sa.QueuePool:
        """It connects on demand and never backs off, where psycopg's own pool waits longer after each failure."""

        def connect() -> Any:
            return self.connect(**options)

        pool = sa.QueuePool(connect, pool_size=size, max_overflow=0, timeout=_SILENCE_SECONDS, use_lifo=True)
        sa.event.listen(pool, "checkout", _drop_if_stale)
        return pool

    def fell_silent(self) -> None:
        self._silent_until = time.monotonic() + _FAIL_FAST_SECONDS

    def must_not_be_silent(self) -> None:
        """Or requests that queue for one table would each sit through the same timeout, one after another."""
        if time.monotonic() < self._silent_until:
            raise Unavailable("the server does not answer")


class _Hurried(psycopg.Connection[Any]):
    address: Address

    def wait(self, gen: PQGen[RV], interval: float = 0.1, timeout: float | None = None) -> RV:
        if timeout is not None:
            return super().wait(gen, interval, timeout)
        deadline = time.monotonic() + _SILENCE_SECONDS
        try:
            return super().wait(gen, interval, _SILENCE_SECONDS)
        except psycopg.OperationalError as error:
            # psycopg has no public exception for this timeout. An error that the server sent has an SQLSTATE.
            if error.sqlstate or time.monotonic() < deadline:
                raise
            self.address.fell_silent()
            self.close()
            raise psycopg.OperationalError("the server does not answer") from None


@contextmanager
def unavailable_on_failure() -> Iterator[None]:
    try:
        yield
    except (psycopg.OperationalError, psycopg.InterfaceError, psycopg.InternalError) as error:
        raise Unavailable(str(error)) from error


def _options(application: str) -> dict[str, Any]:
    return {
        "autocommit": True,
        "application_name": application,
        "client_encoding": "UTF8",
        "connect_timeout": _CONNECT_SECONDS,
    }


def _drop_if_stale(connection: psycopg.Connection[Any], *_: object) -> None:
    """All that a server sends to an idle connection is that it has ended it. Looking costs no round trip."""
    if not connection.closed:
        news = select.poll()
        news.register(connection, select.POLLIN)
        if not news.poll(0):
            return
    raise sa.exc.DisconnectionError


def _without_password(url: str) -> str:
    # The parser's own message quotes the URL, and a password with a bare @ or / ends up in the other parts.
    unreadable = CannotStart(
        "KIFU_DATABASE_URL: Must be postgresql://USER:PASSWORD@HOST:PORT/NAME, with the password percent-encoded."
    )
    try:
        parts = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    except (psycopg.Error, UnicodeError):
        raise unreadable from None
    host, port, name = parts.get("host", ""), parts.get("port", ""), parts.get("dbname", "")
    if "@" in host + name or port.strip("0123456789,"):
        raise unreadable
    return f"postgresql://{host}{f':{port}' if port.strip(',') else ''}/{name}"
