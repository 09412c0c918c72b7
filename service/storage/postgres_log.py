"""The event log in PostgreSQL: the library's table and queries, with a write that is one statement."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, cast

import psycopg
from eventsourcing.persistence import IntegrityError, StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from psycopg.rows import DictRow, dict_row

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
    RETURNING notification_id
"""


class _Datastore(PostgresDatastore):
    def __init__(self, address: Address, schema: str) -> None:
        super().__init__("", "", "", "", "", schema=schema, originator_id_type="text")
        self._address = address
        self._connections = address.pool(_CONNECTIONS, row_factory=dict_row)

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        """Raises none of the errors on which the library tries ten times: a client is told at once, and asks again."""
        self._address.must_not_be_silent()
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

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> Sequence[int] | None:
        if not stored_events:
            return []
        rows = [(str(e.originator_id), e.originator_version, e.topic, e.state) for e in stored_events]
        with self.datastore.get_connection() as connection:
            stored = connection.execute(_APPEND, [list(column) for column in zip(*rows, strict=True)], prepare=True)
            return [row["notification_id"] for row in stored]
