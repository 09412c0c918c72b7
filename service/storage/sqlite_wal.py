"""Checkpoints of SQLite's write-ahead log (WAL), each made while no process can write.

In SQLite 3.7.0 to 3.51.2, a checkpoint that overlaps a write from another connection can corrupt the database (the
WAL-reset bug). So automatic checkpoints are off, and these are the only ones until the last connection closes.
"""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

_INTERVAL_SECONDS = 1.0
# The WAL's header, and one page with its own.
_HEADER_BYTES = 32 + 24


class Checkpoints:
    """Runs checkpoints without waiting for another process. Call each method with this process's write lock held."""

    def __init__(self, file: Path, connect: Callable[[], sqlite3.Connection]) -> None:
        self._wal = file.with_name(file.name + "-wal")
        self._connect = connect
        self._due_at = time.monotonic() + _INTERVAL_SECONDS
        # The process before this one may have died between a deletion and its truncation.
        self._must_truncate = True

    def run_if_due(self) -> None:
        if time.monotonic() >= self._due_at:
            self.run()

    def truncate_soon(self) -> None:
        """Empties the WAL, which holds old copies of deleted rows: now, or at the first checkpoint that can."""
        self._must_truncate = True
        self.run()

    def run(self) -> None:
        # If the database is locked or the disk is full, the WAL keeps everything until the next checkpoint.
        with suppress(sqlite3.OperationalError), closing(self._connect()) as writer, closing(self._connect()) as copier:
            writer.executescript("PRAGMA busy_timeout=0; BEGIN IMMEDIATE")
            # The other modes take the write lock themselves, but go on without it when it is busy.
            busy, frames, copied = copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            writer.rollback()
            if self._must_truncate and not busy and copied == frames >= 0:
                self._must_truncate = not self._truncate(writer)
        self._due_at = time.monotonic() + _INTERVAL_SECONDS

    def _truncate(self, writer: sqlite3.Connection) -> bool:
        """The first write after a whole checkpoint starts the WAL again, unless a reader is still using it."""
        (page_bytes,) = writer.execute("PRAGMA page_size").fetchone()
        writer.executescript("PRAGMA journal_size_limit=0; PRAGMA user_version=0")
        return bool(self._wal.stat().st_size <= _HEADER_BYTES + page_bytes)
