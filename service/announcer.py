"""Waking whoever waits for a table, once for each write, whichever process made it."""

from contextlib import suppress
from threading import Lock

from cachetools import LRUCache

from domain.application import Tables
from domain.events import TABLE_TOPIC
from domain.replay import TABLES_KEPT, DamagedTable
from domain.table import Table
from service.chat import chat_topic
from service.storage.database import ANY_SIGNAL
from service.waiting import Switchboard

_READ_AT_ONCE = 1000


class Announcer:
    def __init__(self, tables: Tables, switchboard: Switchboard) -> None:
        self._tables = tables
        self._switchboard = switchboard
        self._announced: LRUCache[str, int] = LRUCache(TABLES_KEPT)
        self._lock = Lock()
        self._position = tables.recorder.max_notification_id() or 0

    def announce(self, table: Table) -> None:
        with self._lock:
            if self._announced.get(table.id, 0) < table.n:
                self._announced[table.id] = table.n
                self._switchboard.ring([table.id, *table.members], table)

    def follow_log(self) -> None:
        """Announces what other processes have stored."""
        while stretch := self._tables.recorder.select_notifications(self._position + 1, _READ_AT_ONCE):
            latest = {str(s.originator_id): s.originator_version for s in stretch if s.topic.startswith(TABLE_TOPIC)}
            for table_id, n in latest.items():
                if len(self._switchboard) and self._unannounced(table_id, n):
                    with suppress(DamagedTable):
                        self.announce(self._tables.get(table_id))
            self._position = stretch[-1].id
            if len(stretch) < _READ_AT_ONCE:
                return

    def pass_on(self, topic: str) -> None:
        """Announces a change outside the log that another machine has signalled."""
        if topic == ANY_SIGNAL:
            self._switchboard.ring(heard for heard in self._switchboard.topics() if heard.startswith(chat_topic("")))
        else:
            self._switchboard.ring([topic])

    def _unannounced(self, table_id: str, n: int) -> bool:
        with self._lock:
            return self._announced.get(table_id, 0) < n
