"""Time limits, and the record of when the service was down. Moments and spans are in milliseconds."""

from bisect import bisect_right
from typing import Literal

from msgspec import Struct

from domain.canonical import DAY, SECOND

DOWN_AFTER = 3 * SECOND
"""A longer gap between heartbeats is an outage."""
CONFIRMED_AFTER = 30 * SECOND
"""A step of the system clock that has not been undone after this long is treated as permanent."""
WAITING_TABLE_LIFE = 14 * DAY
LONGEST_CLOCK = 30 * DAY // SECOND
DEFAULT_VACATION, LONGEST_VACATION = 14, 60
TIMEOUTS_TO_FORFEIT = {"stand_in": 3, "forfeit": 1}


class Clock(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A table's time control: either `per_move`, or `bank` and `increment`, in seconds.

    `vacation` is the days for which each seat may stop its clock.
    """

    on_timeout: Literal["stand_in", "forfeit"]
    per_move: int | None = None
    bank: int | None = None
    increment: int | None = None
    vacation: int = 0

    @property
    def full(self) -> int:
        """The time that a seat has for its first decision, and for the one after a timeout."""
        return (self.per_move or self.bank or 0) * SECOND

    @property
    def time_to_sit(self) -> int:
        """The time that a player has to sit down at a tournament's table."""
        return min(self.full, WAITING_TABLE_LIFE)

    def after_move(self, deadline: int, moved_at: int) -> int:
        """Returns the time that a seat has for its next decision."""
        if self.per_move:
            return self.full
        return min(self.full, max(0, deadline - moved_at) + (self.increment or 0) * SECOND)


DEFAULT_CLOCK = Clock("stand_in", per_move=3 * DAY // SECOND, vacation=DEFAULT_VACATION)


class Outage(Struct, frozen=True):
    """A span that players could not use: the service was down, or the clock jumped over it."""

    start: int
    end: int
    unconfirmed: bool = False
    """Whether the span is a forward step of the system clock that may still be undone."""
    early_start: int = 0
    """The start for `early_tables`, whose deadlines were set while the clock was behind."""
    early_tables: frozenset[str] = frozenset()

    def at_table(self, table_id: str) -> "Outage":
        return Outage(self.early_start, self.end) if table_id in self.early_tables else self

    def owed(self, opened_at: int, deadline: int) -> int:
        """Returns the time by which this outage extends a decision's deadline."""
        return max(0, self.end - max(self.start, opened_at)) if deadline > self.start else 0


class Uptime(Struct, frozen=True):
    """The last heartbeat of any API process, and every gap between heartbeats before it, oldest first."""

    last_beat: int = 0
    outages: tuple[Outage, ...] = ()

    def outages_after(self, moment: int) -> tuple[Outage, ...]:
        return self.outages[bisect_right(self.outages, moment, key=lambda outage: outage.end) :]

    def pending_step(self, now: int) -> Outage | None:
        """Returns a forward step of the system clock that may still be undone.

        Until it is confirmed, no worker acts on the tables from before it.
        """
        return next((step for step in self.outages_after(now - CONFIRMED_AFTER) if step.unconfirmed), None)

    def proven_until(self, now: int) -> int:
        """Returns the latest deadline that may be enforced. A later one could lie in an outage that has just begun."""
        return min(now, self.last_beat) if now - self.last_beat <= DOWN_AFTER else 0
