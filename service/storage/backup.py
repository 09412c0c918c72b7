"""Makes a consistent copy of a SQLite installation while it runs."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from service.application.installation import IS_BACKUP
from service.settings import CannotStart
from service.storage.database import first_line
from service.storage.sqlite import FILE_NAME, make_private


def existing_file(folder: Path) -> Path:
    """Returns the path of a data folder's database. Raises `CannotStart` if it has none."""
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
    """Copies the database into `into` without migrating it, marks it as a backup, and returns its event count."""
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
        cause = getattr(error, "strerror", None) or first_line(error)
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
