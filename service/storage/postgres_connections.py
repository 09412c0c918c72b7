"""Connections to PostgreSQL that have time limits, and that are made again as soon as the server is back."""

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
# Each of these three exceeds the last: a request outlasts a frozen machine's locks, and a live server answers in time.
FROZEN_SECONDS = 3
_STATEMENT_SECONDS = 4
_RESPONSE_SECONDS = 5
_CONNECT_SECONDS = 3
_FAIL_FAST_SECONDS = 1

# The server's own defaults would hold a vanished machine's locks for two hours, and may answer before the disk has.
_EVERY_SESSION = """
    SET default_transaction_isolation = 'read committed';
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 5;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
"""
_SESSION_TIMEOUTS = f"""
    SET statement_timeout = '{_STATEMENT_SECONDS}s'; SET idle_in_transaction_session_timeout = '{FROZEN_SECONDS}s'
"""


class Address:
    def __init__(self, url: str) -> None:
        self._url = url
        self._fail_fast_until = 0.0
        self.place = _without_password(url)

    def connect(self, **options: Any) -> psycopg.Connection[Any]:
        """Opens a connection on which every wait has a time limit."""
        try:
            connection = _TimeLimitedConnection.connect(self._url, **_options(APPLICATION), **options)
        except psycopg.errors.ConnectionTimeout:
            self.record_timeout()
            raise
        connection.address = self
        connection.execute(_EVERY_SESSION + _SESSION_TIMEOUTS)
        return connection

    def connect_without_timeouts(self) -> psycopg.Connection[Any]:
        """Opens a connection for migrations, whose statements can take any time."""
        connection = psycopg.connect(self._url, **_options(f"{APPLICATION} set-up"))
        connection.execute(_EVERY_SESSION)
        return connection

    def pool(self, size: int, **options: Any) -> sa.QueuePool:
        """Returns a pool that connects on demand. psycopg's own pool would wait longer after each failure."""

        def connect() -> Any:
            return self.connect(**options)

        pool = sa.QueuePool(connect, pool_size=size, max_overflow=0, timeout=_RESPONSE_SECONDS, use_lifo=True)
        sa.event.listen(pool, "checkout", _drop_if_stale)
        return pool

    def record_timeout(self) -> None:
        self._fail_fast_until = time.monotonic() + _FAIL_FAST_SECONDS

    def fail_fast_after_timeout(self) -> None:
        """Raises `Unavailable` just after a timeout, so that queued requests do not each wait for their own."""
        if time.monotonic() < self._fail_fast_until:
            raise Unavailable("the server does not answer")


class _TimeLimitedConnection(psycopg.Connection[Any]):
    address: Address

    def wait(self, gen: PQGen[RV], interval: float = 0.1, timeout: float | None = None) -> RV:
        if timeout is not None:
            return super().wait(gen, interval, timeout)
        deadline = time.monotonic() + _RESPONSE_SECONDS
        try:
            return super().wait(gen, interval, _RESPONSE_SECONDS)
        except psycopg.OperationalError as error:
            # psycopg has no public exception for this timeout. An error that the server sent has an SQLSTATE.
            if error.sqlstate or time.monotonic() < deadline:
                raise
            self.address.record_timeout()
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
    """Rejects an idle connection that has input, which means that the server ended it. It takes no round trip."""
    if not connection.closed:
        poller = select.poll()
        poller.register(connection, select.POLLIN)
        if not poller.poll(0):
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
