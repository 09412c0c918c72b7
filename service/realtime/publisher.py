"""Wakes whoever waits for a table, once for each write, whichever process made it."""

from contextlib import suppress
from threading import Lock

from cachetools import LRUCache
from eventsourcing.persistence import Notification

from domain.disputes import DISPUTES_PREFIX, DisputeRuled
from domain.refusals import NotFound
from domain.store.application import Tables
from domain.store.events import TABLE_TOPIC, has_hash
from domain.store.repository import TABLES_CACHED
from domain.store.unreadable import UnreadableTable
from domain.table.aggregate import Table
from kifu.values import type_name
from service.application.chat import chat_topic
from service.realtime.subscriptions import Subscriptions
from service.storage.database import ANY_SIGNAL

_READ_AT_ONCE = 1000


class ChangePublisher:
    def __init__(self, tables: Tables, subscriptions: Subscriptions) -> None:
        self._tables = tables
        self._subscriptions = subscriptions
        self._announced: LRUCache[str, str] = LRUCache(TABLES_CACHED)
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
        while batch := self._unread():
            latest = {str(event.originator_id): event for event in batch if event.topic.startswith(TABLE_TOPIC)}
            ruled = {
                str(e.originator_id).removeprefix(DISPUTES_PREFIX) for e in batch if e.topic == type_name(DisputeRuled)
            }
            changed = [table_id for table_id, event in latest.items() if not self._is_announced(table_id, event)]
            for table_id in [*changed, *ruled] if len(self._subscriptions) else ():
                with suppress(UnreadableTable, NotFound):
                    (self._wake if table_id in ruled else self.announce)(self._tables.get(table_id))
            self._last_read = batch[-1]
            if len(batch) < _READ_AT_ONCE - 1:
                return

    def pass_on(self, topic: str) -> None:
        """Announces a change outside the log that another machine has signalled."""
        if topic == ANY_SIGNAL:
            self._subscriptions.publish(
                name for name in self._subscriptions.topics() if name.startswith(chat_topic(""))
            )
        else:
            self._subscriptions.publish([topic])

    def _unread(self) -> list[Notification]:
        last = self._last_read
        batch = list(self._tables.recorder.select_notifications(last.id if last else None, _READ_AT_ONCE))
        if last is None or batch[:1] == [last]:
            return batch[1:] if last else batch
        # The database was put back to an earlier copy. Long-polls look again, and streams end and reconnect.
        self._last_read = self._last_event()
        self._subscriptions.publish(self._subscriptions.topics())
        return []

    def _last_event(self) -> Notification | None:
        recorder = self._tables.recorder
        return next(iter(recorder.select_notifications(recorder.max_notification_id(), 1)), None)

    def _wake(self, table: Table) -> None:
        self._subscriptions.publish({table.id, *table.members, *table.leavers}, table)

    def _is_announced(self, table_id: str, event: Notification) -> bool:
        with self._lock:
            return table_id in self._announced and has_hash(event, self._announced[table_id])
