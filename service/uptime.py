"""The heartbeat that API processes write, and the outages that its gaps show."""

from collections.abc import Callable
from threading import Lock

import sqlalchemy as sa

from domain.canonical import SECOND
from domain.clocks import DOWN_AFTER, Outage, Uptime
from projections.sql import Sql
from service.storage.schema import heartbeat, outages

BEAT_SECONDS = 1.0


class Heartbeat:
    def __init__(self, sql: Sql, now: Callable[[], int], *, serving: bool) -> None:
        self._sql = sql
        self._now = now
        self._serving = serving
        self._fresh_for = 3 * SECOND if serving else SECOND // 10
        self._known, self._known_at = Uptime(), 0
        self._lock = Lock()

    def uptime(self) -> Uptime:
        """In a process that was frozen, the first request to get here records the outage before it is served."""
        if abs(self._now() - self._known_at) > self._fresh_for:
            self.refresh()
        return self._known

    def refresh(self) -> None:
        with self._lock:
            if self._serving:
                self._beat()
            known, read_at = self._known.outages, self._now()
            later = outages.select().where(outages.c.went_down > (known[-1].start if known else 0))
            with self._sql.reading() as db:
                # In this order, so that no outage before the beat can be missed.
                last_beat = db.execute(heartbeat.select()).scalar_one()
                found = tuple(Outage(*row) for row in db.execute(later.order_by(outages.c.went_down)))
            self._known, self._known_at = Uptime(last_beat, known + found), read_at

    def _beat(self) -> None:
        with self._sql.writing() as db:
            last = db.execute(sa.select(heartbeat.c.at).with_for_update()).scalar_one()
            now = self._now()
            if last and now - last > DOWN_AFTER:
                db.execute(outages.insert().values(went_down=last, came_back=now))
            db.execute(heartbeat.update().values(at=max(last, now)))
