"""One round of sending a channel's due deliveries. Each is checked against its table just before it is sent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from domain.canonical import SECOND
from domain.store.application import Tables
from domain.store.disputes import DisputeRepository
from domain.store.unreadable import UnreadableTable
from projections.sql import Sql
from workers.notices.attempts import Outcome
from workers.notices.notices import Notice, notices, ruling_notice, trial_notice
from workers.notices.posts import Posts
from workers.notices.rulings import seated

MOST_IN_A_ROUND = 200
_ROUND = SECOND
_WHILE_UNREADABLE = 600 * SECOND


@dataclass
class Round:
    """What a round did, which is stored when it ends. It ends at the first failure."""

    sent: list[str] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)
    postponed: list[tuple[Any, int]] = field(default_factory=list)
    failed: tuple[Sequence[Any], Outcome] | None = None
    longest: int = 0
    changes: dict[str, object] = field(default_factory=dict)
    """New values for the channel's row."""
    held: dict[str, int] = field(default_factory=dict)
    """The deliveries that now wait for a visit, each with the time at which it goes without one."""
    unanswered: str | None = None

    def record(self, rows: Sequence[Any], outcome: Outcome | None) -> bool:
        """Records how a message fared that held these deliveries, and returns whether it was delivered."""
        if outcome is None:
            return False
        if outcome.failure:
            self.failed = rows, outcome
            return False
        self.sent += [row.id for row in rows]
        return True


@dataclass(frozen=True)
class CurrentNotices:
    sql: Sql
    tables: Tables
    disputes: DisputeRepository

    def of(self, channel: Any, delivery: Any) -> Notice | None:
        """Returns a delivery's notice as things now stand, or None if it is stale. Can raise `UnreadableTable`."""
        return next((n for n in self._possible(channel, delivery) if n.id_for(channel.id) == delivery.id), None)

    def due(self, channel: Any, waiting: Sequence[Any], done: Round) -> Iterator[tuple[Any, Notice]]:
        """Yields each delivery that is due with its notice, and records the others as stale or postponed."""
        ends_at = self.tables.now() + _ROUND
        for delivery in waiting:
            try:
                notice = self.of(channel, delivery)
            except UnreadableTable:
                # Its clocks are stopped, and the player will need the notice when it goes on.
                done.postponed.append((delivery, self.tables.now() + _WHILE_UNREADABLE))
                continue
            if notice is None:
                done.stale.append(delivery.id)
            elif notice.at > self.tables.now():
                done.postponed.append((delivery, notice.due_at(channel.kind)))
            else:
                yield delivery, notice
            if self.tables.now() > ends_at:
                return

    def _possible(self, channel: Any, delivery: Any) -> Iterator[Notice]:
        if delivery.event == "test":
            yield trial_notice(channel.player, self.tables.now(), delivery.table_id)
        elif delivery.event == "table.ruled":
            with self.sql.reading() as db:
                about = seated(db, delivery.table_id).get(channel.player)
            if about:
                yield from (ruling_notice(about, ruling) for ruling in self.disputes.get(about.table).rulings)
        else:
            # Time lost to an outage is given back first, or the deadline that is quoted would be wrong.
            yield from notices(self.tables.extend(delivery.table_id), channel.player)


@dataclass(frozen=True)
class PostRounds:
    """Sends each notice in a request of its own."""

    current: CurrentNotices
    posts: Posts

    def __call__(self, channel: Any, waiting: Sequence[Any]) -> Round:
        done, now = Round(), self.current.tables.now
        for delivery, notice in self.current.due(channel, waiting, done):
            began = now()
            outcome = self.posts.send(channel, notice, began)
            done.longest = max(done.longest, now() - began)
            if not done.record([delivery], outcome):
                break
        return done
