"""The time that a service goes by, in milliseconds."""

import time
from typing import Protocol

import sqlalchemy as sa

from domain.canonical import SECOND
from projections.sql import Sql

# An answer that took longer says too little about when the database read its clock.
_SLOWEST_ANSWER = SECOND // 2
_DATABASE_TIME = sa.text("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint")


class Clock(Protocol):
    def now(self) -> int:
        """Since 1970. It can be stepped."""

    def monotonic(self) -> int:
        """Since any moment. It is never stepped."""

    def synchronise(self) -> None:
        """Takes the time from its source again, if that is another machine."""


class SystemClock:
    def now(self) -> int:
        return time.time_ns() // 1_000_000

    def monotonic(self) -> int:
        return time.monotonic_ns() // 1_000_000

    def synchronise(self) -> None:
        """This machine is the source."""


class PostgresClock(SystemClock):
    """The database server's time, so that all machines agree however their own clocks are set."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql
        self._offset = self._measure()[0]

    def now(self) -> int:
        return self.monotonic() + self._offset

    def synchronise(self) -> None:
        offset, round_trip = self._measure()
        # A sample is late by up to its round trip. Following only what that cannot explain keeps the time steady.
        if offset > self._offset or (round_trip <= _SLOWEST_ANSWER and offset + round_trip + 1 < self._offset):
            self._offset = offset

    def _measure(self) -> tuple[int, int]:
        with self._sql.reading() as db:
            asked = self.monotonic()
            there: int = db.execute(_DATABASE_TIME).scalar_one()
            answered = self.monotonic()
        return there - answered, answered - asked
