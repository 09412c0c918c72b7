"""Moves a SQLite installation into PostgreSQL: every table, with the log's notification ids as they were."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import sqlalchemy as sa

from service.bootstrap import assemble
from service.process.failures import explained
from service.settings import CannotStart, Settings
from service.storage.backup import existing_file
from service.storage.database import Database
from service.storage.opening import MOVED_NOTE, must_not_have_moved

if TYPE_CHECKING:
    import psycopg

_LOG = "stored_events"
_IN_USE_IF_ANY = (_LOG, "players")


def transfer(settings: Settings) -> tuple[dict[str, int], str]:
    """Copies every row or none. Returns the number copied into each table, and where they now are."""
    file, on_sqlite = existing_file(settings.data), replace(settings, database_url=None)
    must_not_have_moved(settings.data)
    with explained(on_sqlite):
        # Checked before migrating too, which must not happen while an older release is still running.
        with _locked(file):
            pass
        assemble(on_sqlite).close()
    with explained(settings), _locked(file) as source, closing(assemble(settings)) as service:
        return _copy_all(source, service.database, settings.data / MOVED_NOTE), service.database.place


@contextmanager
def _locked(file: Path) -> Iterator[sqlite3.Connection]:
    """Opens the file with an exclusive lock, since a move that was accepted during the copy would be lost."""
    with closing(sqlite3.connect(file, timeout=1, isolation_level=None)) as source:
        try:
            source.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise CannotStart(f"Kifu is still using {file.parent}. Stop it first.") from None
        yield source


def _copy_all(source: sqlite3.Connection, target: Database, note: Path) -> dict[str, int]:
    with target.alone(), target.writing() as db:
        tables = _target_tables(source, db)
        names = ", ".join(_quoted(table.name) for table in tables)
        db.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
        if any(db.scalar(sa.select(sa.exists().select_from(sa.table(name)))) for name in _IN_USE_IF_ANY):
            raise CannotStart(f"{target.place} already has players or games. Name an empty database.")
        for table in reversed(tables):
            if table.name != _LOG:
                db.execute(table.delete())
        copied = {table.name: _copy(source, db, table) for table in tables}
        db.exec_driver_sql(f"ANALYZE {names}")
        # Before the commit: whatever fails, the two are never both in use.
        _write_note(note, target.place)
    return copied


def _target_tables(source: sqlite3.Connection, db: sa.Connection) -> list[sa.Table]:
    """Returns PostgreSQL's table for each of SQLite's, in the order of their foreign keys."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    names, target = {name for (name,) in source.execute(query)}, sa.MetaData()
    target.reflect(db, only=lambda name, _: name in names)
    if unknown := sorted(names - set(target.tables)):
        raise CannotStart(f"Kifu has no table {unknown[0]!r}, and cannot move it. Drop it from the SQLite file first.")
    return target.sorted_tables


def _copy(source: sqlite3.Connection, db: sa.Connection, table: sa.Table) -> int:
    name, columns = _quoted(table.name), [_quoted(column.name) for column in table.columns]
    # Cursors that clients hold, and followers' positions, are notification ids.
    read = ["rowid" if table.name == _LOG and column == '"notification_id"' else column for column in columns]
    with cast("psycopg.Connection[Any]", db.connection.driver_connection).cursor() as cursor:
        with cursor.copy(f"COPY {name} ({', '.join(columns)}) FROM STDIN") as copy:
            for row in source.execute(f"SELECT {', '.join(f'{name}.{column}' for column in read)} FROM {name}"):
                copy.write_row(row)
        copied = cursor.rowcount
    for column in table.columns:
        if sequence := db.scalar(sa.select(sa.func.pg_get_serial_sequence(name, column.name))):
            db.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))))
    return copied


def _write_note(note: Path, place: str) -> None:
    try:
        note.write_text(f"{place}\n", encoding="utf-8")
    except OSError as error:
        raise CannotStart(f"Cannot write {note}: {error.strerror}. Nothing was moved.") from None


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
