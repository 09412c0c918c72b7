"""The event log in SQLite: the library's table and queries, with as few calls into SQLite as they can take.

Each such call gives up the GIL, and under load getting it back costs more than the call.
"""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from queue import SimpleQueue
from threading import Lock
from typing import Any, cast

from eventsourcing.persistence import IntegrityError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteCursor, SQLiteDatastore

from service.storage.database import NO_PARENTS, Predecessor, predecessors

_READERS = 6
_ROWS_A_STATEMENT = 1000


class _Datastore(SQLiteDatastore):
    def __init__(self, connect: Callable[[], sqlite3.Connection], write_lock: Lock) -> None:
        super().__init__("", originator_id_type="text")
        self._connect = connect
        self._write_lock = write_lock
        self._opened: list[sqlite3.Connection] = []
        self._writer: sqlite3.Connection | None = None
        self._readers: SimpleQueue[sqlite3.Connection | None] = SimpleQueue()
        for _ in range(_READERS):
            self._readers.put(None)

    @contextmanager
    def writer(self) -> Iterator[sqlite3.Connection]:
        with self._write_lock:
            self._writer = self._writer or self._open()
            yield self._writer

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        """Each of the library's reads is one statement, and needs no transaction around it."""
        if commit:
            with self.writer() as connection, connection:
                yield cast("SQLiteCursor", connection.execute("BEGIN IMMEDIATE"))
            return
        reader = self._readers.get()
        try:
            reader = reader or self._open()
            cursor = reader.cursor()
            yield cast("SQLiteCursor", cursor)
            cursor.close()
        finally:
            self._readers.put(reader)

    def close(self) -> None:
        while self._opened:
            self._opened.pop().close()

    def _open(self) -> sqlite3.Connection:
        connection = self._connect()
        connection.row_factory = sqlite3.Row
        self._opened.append(connection)
        return connection


class SqliteLog(SQLiteApplicationRecorder):
    datastore: _Datastore

    def __init__(self, connect: Callable[[], sqlite3.Connection], write_lock: Lock) -> None:
        super().__init__(_Datastore(connect, write_lock))

    def insert_events(
        self, stored_events: Sequence[StoredEvent], *, parents: Mapping[str, str] = NO_PARENTS, **kwargs: Any
    ) -> None:
        """Stores all of the events, or none if one is taken or the event that it follows is not in the log."""
        if not stored_events:
            return
        rows = [(e.originator_id, e.originator_version, e.topic, e.state) for e in stored_events]
        required = predecessors(stored_events, parents)
        try:
            with self.datastore.writer() as connection:
                if len(rows) <= _ROWS_A_STATEMENT:
                    _append(connection, rows, required)
                    return
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    _append(connection, rows[:1], required)
                    connection.executemany(self.insert_events_statement, rows[1:])
        except sqlite3.IntegrityError as error:
            raise IntegrityError from error


def _append(connection: sqlite3.Connection, rows: Sequence[Sequence[object]], required: Sequence[Predecessor]) -> None:
    values = [value for row in (*rows, *required) for value in row]
    if not connection.execute(_statement(len(rows), len(required)), values).rowcount:
        raise IntegrityError


@lru_cache(256)
def _statement(rows: int, required: int) -> str:
    insert = f"INSERT INTO stored_events SELECT * FROM (VALUES {','.join(['(?,?,?,?)'] * rows)})"
    if not required:
        return insert
    stored = "originator_id = column1 AND originator_version = column2 AND (column3 = x'' OR instr(state, column3))"
    missing = f"NOT EXISTS (SELECT 1 FROM stored_events WHERE {stored})"
    return f"{insert} WHERE NOT EXISTS (SELECT 1 FROM (VALUES {','.join(['(?,?,?)'] * required)}) WHERE {missing})"
