"""Writes the API processes' heartbeat, and records the outages and clock steps that its gaps reveal."""

from threading import Lock
from typing import NamedTuple

import sqlalchemy as sa

from domain.canonical import SECOND
from domain.scheduling import offload
from domain.table.clocks import DOWN_AFTER, Outage, Uptime
from service.storage.clock import Clock
from service.storage.database import Database
from service.storage.schema import heartbeat, outages

BEAT_SECONDS = 1.0
# Past this many events, listing the tables that were written during a step would delay the heartbeat.
_MOST_EVENTS_LISTED = 10_000


class _Reading(NamedTuple):
    """A reading of the wall clock and the monotonic clock. Their difference changes only at a step."""

    now: int
    monotonic: int

    def step_since(self, earlier: "_Reading") -> int:
        return (self.now - earlier.now) - (self.monotonic - earlier.monotonic)


class _SetBack(NamedTuple):
    """The last reading before the clock was set back, and where the log ended then."""

    before: _Reading
    log_end: int


class Heartbeat:
    def __init__(self, database: Database, clock: Clock, *, serving: bool) -> None:
        self._database = database
        self._clock = clock
        self._serving = serving
        self._fresh_for = DOWN_AFTER if serving else SECOND // 10
        self._known, self._known_at = Uptime(), 0
        self._last_reading: _Reading | None = None
        self._set_back: _SetBack | None = None
        self._lock = Lock()

    def uptime(self) -> Uptime:
        """The heartbeat and the outages, read again if they are stale. It writes no beat, since no player is served."""
        if abs(self._clock.now() - self._known_at) > self._fresh_for:
            offload(lambda: self.refresh(beat=False))
        return self._known

    def record_any_outage(self) -> None:
        """Beats if the last beat is long ago, so that the first move after a freeze or a step finds that recorded."""
        self.beat_if_older_than(DOWN_AFTER)

    def beat_if_older_than(self, age: int) -> None:
        if abs(self._clock.now() - self._known.last_beat) > age:
            offload(self.refresh)

    def refresh(self, *, beat: bool = True) -> None:
        with self._lock:
            self._clock.synchronise()
            if self._serving and beat:
                self._beat()
            read_at = self._clock.now()
            with self._database.reading() as db:
                # Read the beat before the outages, so that no outage before that beat can be missed.
                last_beat = db.execute(heartbeat.select()).scalar_one()
                self._known, self._known_at = Uptime(last_beat, _outages(db, self._known.outages)), read_at

    def _beat(self) -> None:
        with self._database.writing() as db:
            last = db.execute(sa.select(heartbeat.c.at).with_for_update()).scalar_one()
            reading, set_back = _Reading(self._clock.now(), self._clock.monotonic()), self._set_back
            if last and reading.now - last > DOWN_AFTER:
                db.execute(outages.insert().values(_row(self._outage(last, reading))))
            elif last - reading.now > DOWN_AFTER:
                set_back, last = self._note_step_back(db, reading), reading.now
            db.execute(heartbeat.update().values(at=max(last, reading.now)))
        self._last_reading, self._set_back = reading, set_back

    def _outage(self, last_beat: int, reading: _Reading) -> Outage:
        """Returns the span to give back for a gap between beats, which is downtime or a forward step of the clock."""
        stepped = self._last_reading is not None and reading.step_since(self._last_reading) > DOWN_AFTER
        if not (stepped and self._set_back and abs(reading.step_since(self._set_back.before)) <= DOWN_AFTER):
            return Outage(last_beat, reading.now, unconfirmed=stepped)
        # The clock was set back and is now right again. Only the deadlines that were set meanwhile are too early.
        written = self._database.recorder.select_notifications(self._set_back.log_end + 1, _MOST_EVENTS_LISTED)
        if len(written) == _MOST_EVENTS_LISTED:
            return Outage(last_beat, reading.now)
        tables = frozenset(str(event.originator_id) for event in written)
        return Outage(max(last_beat, self._set_back.before.now), reading.now, False, last_beat, tables)

    def _note_step_back(self, db: sa.Connection, reading: _Reading) -> _SetBack | None:
        """Truncates the stored outages at the present time, since time that has not passed is not owed to anyone."""
        future = db.execute(outages.delete().where(outages.c.went_down >= reading.now)).rowcount
        cut = outages.update().where(outages.c.came_back > reading.now).values(came_back=reading.now, unconfirmed=False)
        if db.execute(cut).rowcount or future or self._last_reading is None:
            return None
        return _SetBack(self._last_reading, self._database.recorder.max_notification_id() or 0)


def _outages(db: sa.Connection, known: tuple[Outage, ...]) -> tuple[Outage, ...]:
    """Returns every outage. The `known` ones are read again only if the last of them has changed."""
    query = outages.select().order_by(outages.c.went_down)
    if known:
        latest = tuple(map(_outage, db.execute(query.where(outages.c.went_down >= known[-1].start))))
        if latest[:1] == known[-1:]:
            return known + latest[1:]
    return tuple(map(_outage, db.execute(query)))


def _row(outage: Outage) -> dict[str, object]:
    return {
        "went_down": outage.start,
        "came_back": outage.end,
        "unconfirmed": outage.unconfirmed,
        "early_start": outage.early_start,
        "early_tables": " ".join(sorted(outage.early_tables)),
    }


def _outage(row: sa.Row[tuple[int, int, bool, int, str]]) -> Outage:
    return Outage(row.went_down, row.came_back, row.unconfirmed, row.early_start, frozenset(row.early_tables.split()))
