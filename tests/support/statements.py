"""Records the SQL statements that reach a database, below SQLAlchemy, so that the log's own connections count too."""

import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from tests.support.operations import Relay


@contextmanager
def recording_statements(settings):
    """Yields the settings to start a service with, and a list that gains an item for each statement it runs."""
    statements = []
    if settings.database_url:
        port = urlsplit(settings.database_url).port
        with closing(Relay(port, new_observer=lambda: _PostgresMessages(statements).feed)) as relay:
            url = settings.database_url.replace(f":{port}/", f":{relay.port}/")
            yield replace(settings, database_url=f"{url}?sslmode=disable&gssencmode=disable"), statements
        return

    def traced(*arguments, connect=sqlite3.connect, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(statements.append)
        return connection

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", traced)
        yield settings, statements


class _PostgresMessages:
    """Splits what one client sends into protocol messages, and records each Query and Execute message."""

    def __init__(self, statements):
        self._statements = statements
        # Every message is a type byte, a length and a body, except that the first has no type byte.
        self._unread = b"\0"

    def feed(self, sent):
        self._unread += sent
        while len(self._unread) >= 5 and len(self._unread) >= (end := 1 + int.from_bytes(self._unread[1:5])):
            message, self._unread = self._unread[:end], self._unread[end:]
            if message[:1] in (b"Q", b"E"):
                self._statements.append(message)
