"""The database, as everything beside the event log uses it."""

from contextlib import AbstractContextManager
from typing import Protocol

from sqlalchemy import Connection


class Sql(Protocol):
    def reading(self) -> AbstractContextManager[Connection]:
        """A connection on which each statement stands alone."""

    def writing(self) -> AbstractContextManager[Connection]:
        """A transaction, on disk when the block ends. On SQLite it holds the one write lock: keep it short."""
