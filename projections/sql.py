"""The interface through which everything but the event log uses the database."""

from contextlib import AbstractContextManager
from typing import Protocol

from sqlalchemy import Connection


class Sql(Protocol):
    def reading(self) -> AbstractContextManager[Connection]:
        """Returns a connection in autocommit mode."""

    def writing(self) -> AbstractContextManager[Connection]:
        """Opens a transaction, which is on disk when the block ends. Keep it short: SQLite has one write lock."""
