"""The tasks that send deliveries. A task claims a channel for a short round, so each uses one thread at most."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import sqlalchemy as sa
import structlog

from domain.canonical import DAY, SECOND
from projections.sql import Sql
from workers.notices.attempts import Outcome
from workers.notices.digests import DigestRounds
from workers.notices.rounds import MOST_IN_A_ROUND, PostRounds, Round
from workers.notices.schema import HEALTHY, channels, deliveries, switch_off
from workers.tasks import FOUND_AT_ONCE, Arguments, Task, TaskQueue

WEBHOOKS = TaskQueue("webhooks", threads=32)
SLOW_WEBHOOKS = TaskQueue("slow_webhooks", threads=32)
# Mail servers limit the connections that one client may hold.
MAIL = TaskQueue("mail", threads=8)

_MINUTE = 60 * SECOND
_HOUR = 60 * _MINUTE

BACK_OFF = (5 * SECOND, _MINUTE, 5 * _MINUTE, 30 * _MINUTE, *(hours * _HOUR for hours in (2, 5, 10, 14, 20, 24)))
"""The wait after each failure of one delivery. When these run out it is given up."""
_PAUSES = BACK_OFF[:3]
"""The wait after each failure in a row, before the channel is sent anything at all."""
_LONGEST_RETRY_AFTER = _HOUR
_OFF_AFTER, _OFF_AFTER_FAILURES = 3 * DAY, 10
_SLOW = 2 * SECOND
# Well over a round and one exchange's time limit. It only runs out when a worker has died.
CLAIM = _MINUTE

log = structlog.get_logger()


@dataclass(frozen=True)
class NoticeTasks:
    sql: Sql
    now: Callable[[], int]
    posts: PostRounds
    digests: DigestRounds | None
    """None if this server sends no mail."""

    def all(self) -> list[Task]:
        """Returns the tasks. Receivers that last failed or were slow have their own queue, so they delay no others."""
        post, by_mail = partial(self._send, self.posts), channels.c.kind == "email"
        tasks = [
            Task("webhook", WEBHOOKS, post, partial(self._due, ~by_mail, ~channels.c.slow)),
            Task("slow_webhook", SLOW_WEBHOOKS, post, partial(self._due, ~by_mail, channels.c.slow)),
        ]
        if self.digests:
            tasks.append(Task("mail", MAIL, partial(self._send, self.digests), partial(self._due, by_mail)))
        return tasks

    def _send(self, run_round: Callable[[Any, Sequence[Any]], Round], channel_id: str, claims: int) -> None:
        """Claims a channel and sends its due deliveries.

        `claims` is the channel's count of claims when it was found free, so only one copy of a task can claim it.
        """
        claim = channels.update().where(channels.c.id == channel_id, channels.c.claims == claims, channels.c.enabled)
        now = self.now()
        due = deliveries.select().where(deliveries.c.channel == channel_id, deliveries.c.at <= now)
        with self.sql.writing() as db:
            channel = db.execute(claim.values(claims=claims + 1, claimed_until=now + CLAIM).returning(channels)).first()
            if channel is None:
                return
            waiting = db.execute(due.order_by(deliveries.c.at, deliveries.c.n).limit(MOST_IN_A_ROUND)).all()
        self._settle(channel, run_round(channel, waiting))

    def _due(self, *which: sa.ColumnElement[bool]) -> list[Arguments]:
        now = self.now()
        query = sa.select(channels.c.id, channels.c.claims).where(
            channels.c.id.in_(sa.select(deliveries.c.channel).where(deliveries.c.at <= now)),
            *which,
            # A time that is further off than any claim or pause lasts was set while the clock was ahead.
            ~channels.c.claimed_until.between(now + 1, now + CLAIM + _MINUTE),
            ~channels.c.paused_until.between(now + 1, now + _LONGEST_RETRY_AFTER + _MINUTE),
        )
        with self.sql.reading() as db:
            return [tuple(row) for row in db.execute(query.order_by(channels.c.claimed_until).limit(FOUND_AT_ONCE))]

    def _settle(self, channel: Any, done: Round) -> None:
        still_ours = channels.update().where(channels.c.id == channel.id, channels.c.claims == channel.claims)
        recovered = {**HEALTHY, "slow": done.longest > _SLOW} if done.sent else {}
        release = still_ours.values(claimed_until=self.now(), **recovered, **done.changes).returning(channels)
        with self.sql.writing() as db:
            if (released := db.execute(release).first()) is None:
                return
            db.execute(deliveries.delete().where(deliveries.c.id.in_(done.sent + done.stale)))
            for delivery, moment in done.postponed:
                # If its time has changed meanwhile, the follower has seen a later entry than this round did.
                unchanged = deliveries.c.id == delivery.id, deliveries.c.at == delivery.at
                db.execute(deliveries.update().where(*unchanged).values(at=moment, held=False))
            if released.visits == channel.visits:
                _await_visit(db, channel.id, done)
            if done.failed:
                _back_off(db, released, *done.failed, self.now())


def _await_visit(db: sa.Connection, channel_id: str, done: Round) -> None:
    if done.unanswered:
        db.execute(channels.update().where(channels.c.id == channel_id).values(unanswered=done.unanswered))
    for delivery, moment in done.held.items():
        db.execute(deliveries.update().where(deliveries.c.id == delivery).values(at=moment, held=True))


def _back_off(db: sa.Connection, channel: Any, failed: Sequence[Any], outcome: Outcome, now: int) -> None:
    own, failures, since = channels.c.id == channel.id, channel.failures + 1, channel.failing_since or now
    pause = max(_PAUSES[min(failures, len(_PAUSES)) - 1], min(int(outcome.retry_after * SECOND), _LONGEST_RETRY_AFTER))
    failing = {"failures": failures, "failing_since": since, "last_failure": outcome.failure, "slow": True}
    db.execute(channels.update().where(own).values(**failing, paused_until=now + pause))
    if outcome.operators_fault:
        # The deliveries stay due, and go as soon as a pause ends with the fault mended.
        return
    if outcome.gone and channel.kind == "push":
        db.execute(channels.delete().where(own))
    elif outcome.gone or (failures >= _OFF_AFTER_FAILURES and now - since >= _OFF_AFTER):
        switch_off(db, channel.id)
        log.info("channel_switched_off", channel=channel.id, kind=channel.kind, failures=failures)
    else:
        for delivery in failed:
            _retry_later(db, delivery, now)


def _retry_later(db: sa.Connection, delivery: Any, now: int) -> None:
    this_one = deliveries.c.id == delivery.id
    if delivery.tries < len(BACK_OFF):
        # The jitter spreads out the retries of all that failed together.
        wait = int(BACK_OFF[delivery.tries] * random.uniform(1, 1.1))
        db.execute(deliveries.update().where(this_one).values(at=now + wait, tries=delivery.tries + 1, held=False))
    else:
        db.execute(deliveries.delete().where(this_one))
