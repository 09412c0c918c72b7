"""PostgreSQL, shared by any number of machines."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Event

import psycopg
import sqlalchemy as sa
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from psycopg.rows import dict_row

from service.storage.database import Database

_SET_UP_LOCK = int.from_bytes(b"kifu")
_SIGNALS = "kifu_signals"
# A machine that freezes inside a transaction loses its locks after this long.
_FROZEN_SECONDS = 5


class PostgresDatabase(Database):
    recorder: PostgresApplicationRecorder

    def __init__(self, url: str) -> None:
        self._url = url
        self.place = sa.make_url(url).set(query={}).render_as_string(hide_password=True)
        self.engine = sa.create_engine(
            "postgresql+psycopg://", creator=self._connect, pool_size=8, max_overflow=0, hide_parameters=True
        )
        self._autocommit = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        self._connect().close()
        datastore = PostgresDatastore(
            "", "", "", "", "", pool_size=2, max_overflow=8, idle_in_transaction_session_timeout=_FROZEN_SECONDS,
            originator_id_type="text",
        )  # fmt: skip
        # The library takes an address in five parts, which would drop a URL's options, such as sslmode.
        datastore.pool.conninfo, datastore.pool.kwargs = url, {"row_factory": dict_row}
        self.recorder = PostgresApplicationRecorder(datastore)

    def reading(self) -> AbstractContextManager[sa.Connection]:
        return self._autocommit.connect()

    def writing(self) -> AbstractContextManager[sa.Connection]:
        return self.engine.begin()

    @contextmanager
    def alone(self) -> Iterator[None]:
        with self._connect(autocommit=True) as connection:
            connection.execute("SELECT pg_advisory_lock(%s)", [_SET_UP_LOCK])
            yield

    def create_log(self) -> None:
        self.recorder.create_table()

    def signal(self, topic: str) -> None:
        with self.reading() as db:
            db.execute(sa.select(sa.func.pg_notify(_SIGNALS, topic)))

    def listen(self, stop: Event, log_grew: Callable[[], None], signalled: Callable[[str], None]) -> None:
        with self._connect(autocommit=True) as connection:
            connection.execute(f"LISTEN {self.recorder.channel_name}; LISTEN {_SIGNALS}")
            log_grew()
            while not stop.is_set():
                notices = list(connection.notifies(timeout=0.5, stop_after=1))
                for notice in notices:
                    if notice.channel == _SIGNALS:
                        signalled(notice.payload)
                if any(notice.channel != _SIGNALS for notice in notices):
                    log_grew()

    def scrub(self) -> None:
        """Autovacuum does it."""

    def close(self) -> None:
        self.recorder.datastore.close()
        self.engine.dispose()

    def _connect(self, *, autocommit: bool = False) -> psycopg.Connection:
        options = f"-c idle_in_transaction_session_timeout={_FROZEN_SECONDS}s"
        return psycopg.connect(self._url, autocommit=autocommit, connect_timeout=5, options=options)
