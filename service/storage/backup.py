"""A consistent copy of a SQLite installation, taken while it runs."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from service.application.installation import IS_BACKUP
from service.process.failures import headline
from service.settings import CannotStart
from service.storage.sqlite import FILE_NAME, make_private


def existing_file(folder: Path) -> Path:
    try:
        (folder / FILE_NAME).stat()
    except (FileNotFoundError, NotADirectoryError):
        raise CannotStart(
            f"There is no Kifu data in {folder}. Set KIFU_DATABASE_URL, or name the folder with --data."
        ) from None
    except OSError as error:
        raise CannotStart(f"Cannot read {folder}: {error.strerror}.") from None
    return folder / FILE_NAME


def back_up(folder: Path, into: Path) -> int:
    """Makes `into` a data folder that is marked as a backup, with no migration, and gives its number of events."""
    source, partial = existing_file(folder), into / f"{FILE_NAME}.partial"
    try:
        if into.exists() and any(into.iterdir()):
            raise CannotStart(f"{into} is not empty. Name a new folder.")
        make_private(into, partial)
        try:
            events = _copy(source, partial)
            partial.rename(into / FILE_NAME)
        finally:
            partial.unlink(missing_ok=True)
        _sync(into)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or headline(error)
        raise CannotStart(f"Cannot back {folder} up into {into}: {cause}.") from None
    return events


def _copy(source: Path, target: Path) -> int:
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        # Page by page in one read transaction. VACUUM INTO may renumber rowids, which are the notification ids.
        live.backup(copy)
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the database is damaged")
        copy.execute("INSERT OR REPLACE INTO installation VALUES (?, 'yes')", [IS_BACKUP])
        copy.commit()
        return int(copy.execute("SELECT count(*) FROM stored_events").fetchone()[0])


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
