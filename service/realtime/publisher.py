"""Wakes whoever waits for a table, once for each write, whichever process made it."""

from contextlib import suppress
from threading import Lock

from cachetools import LRUCache
from eventsourcing.persistence import Notification

from domain.application import Tables
from domain.disputes import DOCKET, Docket
from domain.events import TABLE_TOPIC, has_hash
from domain.refusals import NotFound
from domain.replay import TABLES_KEPT
from domain.table import Table
from domain.unreadable import UnreadableTable
from service.chat import chat_topic
from service.storage.database import ANY_SIGNAL
from service.waiting import Switchboard

_READ_AT_ONCE = 1000


class Announcer:
    def __init__(self, tables: Tables, switchboard: Switchboard) -> None:
        self._tables = tables
        self._switchboard = switchboard
        self._announced: LRUCache[str, str] = LRUCache(TABLES_KEPT)
        """The hash of the entry that was last announced at each table."""
        self._lock = Lock()
        self._last_read = self._last_event()

    def announce(self, table: Table) -> None:
        with self._lock:
            if self._announced.get(table.id) != table.hash:
                self._announced[table.id] = table.hash
                self._wake(table)

    def follow_log(self) -> None:
        """Announces what other processes have stored, and every ruling."""
        while stretch := self._unread():
            latest = {str(event.originator_id): event for event in stretch if event.topic.startswith(TABLE_TOPIC)}
            ruled = {str(e.originator_id).removeprefix(DOCKET) for e in stretch if e.topic == Docket.Ruled.TOPIC}
            changed = [table_id for table_id, event in latest.items() if not self._is_announced(table_id, event)]
            for table_id in [*changed, *ruled] if len(self._switchboard) else ():
                with suppress(UnreadableTable, NotFound):
                    (self._wake if table_id in ruled else self.announce)(self._tables.get(table_id))
            self._last_read = stretch[-1]
            if len(stretch) < _READ_AT_ONCE - 1:
                return

    def pass_on(self, topic: str) -> None:
        """Announces a change outside the log that another machine has signalled."""
        if topic == ANY_SIGNAL:
            self._switchboard.ring(heard for heard in self._switchboard.topics() if heard.startswith(chat_topic("")))
        else:
            self._switchboard.ring([topic])

    def _unread(self) -> list[Notification]:
        last = self._last_read
        stretch = list(self._tables.recorder.select_notifications(last.id if last else None, _READ_AT_ONCE))
        if last is None or stretch[:1] == [last]:
            return stretch[1:] if last else stretch
        # The database was put back to an earlier copy. Long-polls look again, and streams end and reconnect.
        self._last_read = self._last_event()
        self._switchboard.ring(self._switchboard.topics())
        return []

    def _last_event(self) -> Notification | None:
        recorder = self._tables.recorder
        return next(iter(recorder.select_notifications(recorder.max_notification_id(), 1)), None)

    def _wake(self, table: Table) -> None:
        self._switchboard.ring({table.id, *table.members, *table.leavers}, table)

    def _is_announced(self, table_id: str, event: Notification) -> bool:
        with self._lock:
            return table_id in self._announced and has_hash(event, self._announced[table_id])
