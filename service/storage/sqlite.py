"""SQLite in a private folder: in WAL mode, and synced on every commit."""

import fcntl
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from threading import Event, Lock

import sqlalchemy as sa

from domain.scheduling import must_be_off_the_loop
from service.settings import CannotStart
from service.storage.database import Database
from service.storage.sqlite_log import SqliteLog
from service.storage.sqlite_wal import Checkpoints

FILE_NAME = "kifu.db"
_LOCK_SECONDS = 5
_OTHER_WRITERS_SECONDS = 1.0
_EVERY_CONNECTION = """
    PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON; PRAGMA wal_autocheckpoint=0
"""


def connect(file: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(file, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    connection.executescript(_EVERY_CONNECTION)
    return connection


class SqliteDatabase(Database):
    recorder: SqliteLog

    def __init__(self, folder: Path) -> None:
        self.file = folder / FILE_NAME
        self.place = str(folder)
        make_private(folder, self.file)
        # SQLite makes a second writer sleep and try again. A lock lets it in the moment that the first is done.
        self._write_lock = Lock()
        self._checkpoints = Checkpoints(self.file, lambda: connect(self.file))
        self.recorder = SqliteLog(lambda: connect(self.file), self._write_lock)
        self.engine = sa.create_engine(
            "sqlite://",
            creator=lambda: connect(self.file),
            poolclass=sa.QueuePool,
            pool_size=16,
            max_overflow=0,
            hide_parameters=True,
        )

    def reading(self) -> AbstractContextManager[sa.Connection]:
        must_be_off_the_loop()
        return self.engine.connect()

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """Also checkpoints, once a second at most. Every process that stores events soon writes through here."""
        must_be_off_the_loop()
        with self._write_lock:
            with self.engine.begin() as db:
                db.exec_driver_sql("BEGIN IMMEDIATE")
                yield db
            self._checkpoints.run_if_due()

    @contextmanager
    def alone(self) -> Iterator[None]:
        lock = self.file.with_suffix(".lock")
        lock.touch(0o600)
        with lock.open() as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            yield

    def create_log(self) -> None:
        with self.reading() as db:
            db.exec_driver_sql("PRAGMA journal_mode=WAL")
        self.recorder.create_table()

    def signal(self, topic: str) -> None:
        """SQLite has one machine, and no way to tell another process."""

    def listen(self, stop: Event, log_grew: Callable[[], None], signalled: Callable[[str], None]) -> None:
        while not stop.wait(_OTHER_WRITERS_SECONDS):
            log_grew()

    def scrub(self) -> None:
        with self._write_lock:
            self._checkpoints.truncate_soon()

    def close(self) -> None:
        self.recorder.datastore.close()
        self.engine.dispose()


@contextmanager
def sole_server(folder: Path) -> Iterator[None]:
    """Refuses a second `kifu serve` on the folder, since SQLite cannot tell one server what another has done."""
    lock = folder / "serve.lock"
    make_private(folder, lock)
    with lock.open() as held:
        try:
            fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CannotStart(f"Another `kifu serve` is using {folder}. Several servers need PostgreSQL.") from None
        yield


def make_private(folder: Path, file: Path) -> None:
    """Creates a folder and a file that only their owner can read. SQLite's side files take the database's mode."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if folder.stat().st_mode & stat.S_ISVTX:
            raise CannotStart(f"{folder} is shared with other users. Name a folder of Kifu's own.")
        folder.chmod(0o700)
        # Opening a file that this process already has open in SQLite, even to touch it, would drop SQLite's locks.
        if not file.exists():
            file.touch(0o600)
        file.chmod(0o600)
    except OSError as error:
        raise CannotStart(f"Cannot keep data in {folder}: {error.strerror}.") from None
