"""PostgreSQL, shared by any number of machines."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from threading import Event
from typing import Any, cast

import psycopg
import sqlalchemy as sa

from domain.scheduling import must_be_off_the_loop
from service.settings import CannotStart
from service.storage.database import ANY_SIGNAL, Database
from service.storage.postgres_connections import APPLICATION, FROZEN_SECONDS, Address, unavailable_on_failure
from service.storage.postgres_log import CHANNEL, PostgresLog

_OLDEST_VERSION = 14
_READERS = 4
_WRITERS = 3
_SIGNALS = "kifu_signals"
_SET_UP_LOCK = int.from_bytes(b"kifu")
_SET_UP_FROZEN_SECONDS = 30
_STOP_CHECK_SECONDS = 0.1
_FROZEN_CHECK_SECONDS = 0.5

# A client that stops in the middle of a statement or a pipeline is not idle, and no timeout of the server's ends it.
_END_FROZEN_SESSIONS = f"""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND application_name = '{APPLICATION}'
    AND state = 'active' AND wait_event_type = 'Client' AND state_change < now() - interval '{FROZEN_SECONDS}s'
"""


class PostgresDatabase(Database):
    recorder: PostgresLog

    def __init__(self, url: str) -> None:
        self._address = address = Address(url)
        self.place = address.place
        self.recorder = PostgresLog(address, self._schema())
        # Separate pools, so that writers who wait for a lock never use up the readers' connections.
        self._readers = _engine(address.pool(_READERS), "AUTOCOMMIT")
        self.engine = _engine(address.pool(_WRITERS), "READ COMMITTED")

    def reading(self) -> AbstractContextManager[sa.Connection]:
        must_be_off_the_loop()
        self._address.fail_fast_after_timeout()
        return self._readers.connect()

    def writing(self) -> AbstractContextManager[sa.Connection]:
        must_be_off_the_loop()
        self._address.fail_fast_after_timeout()
        return self.engine.begin()

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Writes go through the connection that holds the lock, so a process that loses the one loses the other."""
        with closing(self._address.connect_without_timeouts()) as connection:
            connection.execute(f"SET idle_session_timeout = '{_SET_UP_FROZEN_SECONDS}s'")
            connection.execute("SELECT pg_advisory_lock(%s)", [_SET_UP_LOCK])
            lock_holder = sa.StaticPool(lambda: cast("Any", connection))
            usual, self.engine = self.engine, _engine(lock_holder, "READ COMMITTED")
            try:
                yield
            finally:
                self.engine = usual

    def create_log(self) -> None:
        self.recorder.create_table()

    def signal(self, topic: str) -> None:
        with self.reading() as db:
            db.execute(sa.select(sa.func.pg_notify(_SIGNALS, topic)))

    def listen(self, stop: Event, log_grew: Callable[[], None], signalled: Callable[[str], None]) -> None:
        with unavailable_on_failure(), closing(self._address.connect()) as connection:
            connection.execute(f"LISTEN {CHANNEL}; LISTEN {_SIGNALS}")
            log_grew()
            signalled(ANY_SIGNAL)
            while not stop.is_set():
                _relay(connection, stop, log_grew, signalled)
                # It also shows that this connection is alive, which waiting for notifications would not.
                connection.execute(_END_FROZEN_SESSIONS)

    def scrub(self) -> None:
        """PostgreSQL has no way to overwrite deleted rows while it serves. `docs/operating.md` says what stays."""

    def close(self) -> None:
        self.recorder.datastore.close()
        self._readers.dispose()
        self.engine.dispose()

    def _schema(self) -> str:
        with closing(self._address.connect()) as connection:
            if connection.info.server_version < _OLDEST_VERSION * 10_000:
                raise CannotStart(f"Kifu needs PostgreSQL {_OLDEST_VERSION} or newer, and {self.place} is older.")
            if (encoding := connection.info.parameter_status("server_encoding")) not in ("UTF8", "SQL_ASCII"):
                raise CannotStart(f"{self.place} is in {encoding}, which cannot hold every name. Create it in UTF8.")
            ((schema,),) = connection.execute("SELECT current_schema()")
        return schema or ""


def _engine(pool: sa.Pool, isolation: str) -> sa.Engine:
    return sa.create_engine("postgresql+psycopg://", pool=pool, isolation_level=isolation, hide_parameters=True)


def _relay(
    connection: psycopg.Connection[Any], stop: Event, log_grew: Callable[[], None], signalled: Callable[[str], None]
) -> None:
    """Passes notifications on until the next check for frozen sessions is due."""
    until = time.monotonic() + _FROZEN_CHECK_SECONDS
    while not stop.is_set() and time.monotonic() < until:
        received = list(connection.notifies(timeout=_STOP_CHECK_SECONDS, stop_after=1))
        for topic in {message.payload for message in received if message.channel == _SIGNALS}:
            signalled(topic)
        if any(message.channel == CHANNEL for message in received):
            log_grew()
