"""The event log in PostgreSQL: the library's table and queries, with a write that is one statement."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any, cast

import psycopg
from eventsourcing.persistence import IntegrityError, StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from psycopg.rows import DictRow, dict_row

from service.storage.database import NO_PARENTS, predecessors
from service.storage.postgres_connections import Address, unavailable_on_failure

CHANNEL = "stored_events"
WRITE_LOCK = int.from_bytes(b"kifu.log")
_CONNECTIONS = 8

# Writers take turns, so that ids are committed in order and no follower passes one that is yet to appear. The library
# locks the table for that, across round trips. This lock waits for no client, and for no VACUUM.
_APPEND = f"""
    WITH turn AS MATERIALIZED (SELECT pg_advisory_xact_lock({WRITE_LOCK}), pg_notify('{CHANNEL}', ''))
    INSERT INTO stored_events (originator_id, originator_version, topic, state)
    SELECT event.* FROM turn, unnest(%b::text[], %b::bigint[], %b::text[], %b::bytea[]) AS event
    WHERE NOT EXISTS (
        SELECT FROM unnest(%b::text[], %b::bigint[], %b::bytea[]) AS required (id, version, hash)
        WHERE (
            SELECT position(hash IN state) > 0 FROM stored_events
            WHERE originator_id = id AND originator_version = version
        ) IS NOT TRUE
    )
    RETURNING notification_id
"""


class _Datastore(PostgresDatastore):
    def __init__(self, address: Address, schema: str) -> None:
        super().__init__("", "", "", "", "", schema=schema, originator_id_type="text")
        self._address = address
        self._connections = address.pool(_CONNECTIONS, row_factory=dict_row)

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        """Lends a connection. Failures become `Unavailable`, since the library would retry its own ten times."""
        self._address.fail_fast_after_timeout()
        try:
            with unavailable_on_failure(), closing(self._connections.connect()) as borrowed:
                connection = cast("psycopg.Connection[DictRow]", borrowed.driver_connection)
                try:
                    yield connection
                finally:
                    if connection.closed:
                        borrowed.invalidate()
        except psycopg.IntegrityError as error:
            raise IntegrityError from error

    def register_type_adapters(self) -> None:
        """Only the library's own write needs them."""

    def close(self) -> None:
        self._connections.dispose()


class PostgresLog(PostgresApplicationRecorder):
    def __init__(self, address: Address, schema: str) -> None:
        super().__init__(_Datastore(address, schema))

    def insert_events(
        self, stored_events: Sequence[StoredEvent], *, parents: Mapping[str, str] = NO_PARENTS, **kwargs: Any
    ) -> Sequence[int] | None:
        """Stores all of the events, or none if one is taken or the event that it follows is not in the log."""
        if not stored_events:
            return []
        rows = [(str(e.originator_id), e.originator_version, e.topic, e.state) for e in stored_events]
        columns = [*_columns(rows, 4), *_columns(predecessors(stored_events, parents), 3)]
        with self.datastore.get_connection() as connection:
            if stored := [row["notification_id"] for row in connection.execute(_APPEND, columns, prepare=True)]:
                return stored
        raise IntegrityError


def _columns(rows: Sequence[Sequence[object]], width: int) -> list[list[object]]:
    return [[row[column] for row in rows] for column in range(width)]
