"""The tasks that send deliveries. A task claims a webhook for a short round, so each uses one thread at most."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import sqlalchemy as sa
import structlog

from domain.canonical import DAY, SECOND
from domain.store.application import Tables
from domain.store.unreadable import UnreadableTable
from projections.sql import Sql
from workers.tasks import FOUND_AT_ONCE, Arguments, Task, TaskQueue
from workers.webhooks.http_sender import HttpSender, Outcome
from workers.webhooks.notices import Notice, notices
from workers.webhooks.schema import HEALTHY, deliveries, switch_off, webhooks
from workers.webhooks.signing import signed_headers

WEBHOOKS = TaskQueue("webhooks", threads=32)
SLOW_WEBHOOKS = TaskQueue("slow_webhooks", threads=32)

_MINUTE = 60 * SECOND
_HOUR = 60 * _MINUTE

BACK_OFF = (5 * SECOND, _MINUTE, 5 * _MINUTE, 30 * _MINUTE, *(hours * _HOUR for hours in (2, 5, 10, 14, 20, 24)))
"""The wait after each failure of one delivery. When these run out it is given up."""
_PAUSES = BACK_OFF[:3]
"""The wait after each failure in a row, before the webhook is sent anything at all."""
_LONGEST_RETRY_AFTER = _HOUR
_OFF_AFTER, _OFF_AFTER_FAILURES = 3 * DAY, 10
_SLOW = 2 * SECOND
_ROUND, _MOST_IN_A_ROUND = SECOND, 200
# Well over a round and one request's time limit. It only runs out when a worker has died.
CLAIM = _MINUTE

log = structlog.get_logger()


@dataclass
class _Round:
    """The results of one round of sending a webhook's due deliveries. A round ends at the first failure."""

    sent: list[str] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)
    postponed: dict[str, int] = field(default_factory=dict)
    failed: tuple[Any, Outcome] | None = None
    longest: int = 0


@dataclass(frozen=True)
class WebhookTasks:
    sql: Sql
    tables: Tables
    sender: HttpSender

    def all(self) -> list[Task]:
        """Returns the tasks. Receivers that last failed or were slow have their own queue, so they delay no others."""
        return [
            Task("webhook", WEBHOOKS, self.send, partial(self._due, slow=False)),
            Task("slow_webhook", SLOW_WEBHOOKS, self.send, partial(self._due, slow=True)),
        ]

    def send(self, webhook: str, claims: int) -> None:
        """Claims a webhook and sends its due deliveries.

        `claims` is the webhook's count of claims when it was found free, so only one copy of a task can claim it.
        """
        claim = webhooks.update().where(webhooks.c.id == webhook, webhooks.c.claims == claims, webhooks.c.enabled)
        now = self.tables.now()
        due = deliveries.select().where(deliveries.c.webhook == webhook, deliveries.c.at <= now)
        with self.sql.writing() as db:
            hook = db.execute(claim.values(claims=claims + 1, claimed_until=now + CLAIM).returning(webhooks)).first()
            if hook is None:
                return
            waiting = db.execute(due.order_by(deliveries.c.at).limit(_MOST_IN_A_ROUND)).all()
        self._settle(hook, self._round(hook, waiting))

    def _due(self, *, slow: bool) -> list[Arguments]:
        now = self.tables.now()
        query = sa.select(webhooks.c.id, webhooks.c.claims).where(
            webhooks.c.id.in_(sa.select(deliveries.c.webhook).where(deliveries.c.at <= now)),
            webhooks.c.slow == slow,
            # A time that is further off than any claim or pause lasts was set while the clock was ahead.
            ~webhooks.c.claimed_until.between(now + 1, now + CLAIM + _MINUTE),
            ~webhooks.c.paused_until.between(now + 1, now + _LONGEST_RETRY_AFTER + _MINUTE),
        )
        with self.sql.reading() as db:
            return [tuple(row) for row in db.execute(query.order_by(webhooks.c.claimed_until).limit(FOUND_AT_ONCE))]

    def _round(self, hook: Any, waiting: Sequence[Any]) -> _Round:
        done, ends_at = _Round(), self.tables.now() + _ROUND
        for delivery in waiting:
            notice, now = self._notice(hook, delivery), self.tables.now()
            if notice is None:
                done.stale.append(delivery.id)
            elif notice.at > now:
                done.postponed[delivery.id] = notice.at
            else:
                payload = notice.payload()
                outcome = self.sender.post(hook.url, signed_headers(hook.secret, delivery.id, now, payload), payload)
                done.longest = max(done.longest, self.tables.now() - now)
                if outcome is None or outcome.failure:
                    done.failed = (delivery, outcome) if outcome else None
                    break
                done.sent.append(delivery.id)
            if self.tables.now() > ends_at:
                break
        return done

    def _notice(self, hook: Any, delivery: Any) -> Notice | None:
        try:
            # Time lost to an outage is given back first, or the deadline that is quoted would be wrong.
            table = self.tables.extend(delivery.table_id)
        except UnreadableTable:
            return None
        return next((notice for notice in notices(table, hook.player) if notice.id_for(hook.id) == delivery.id), None)

    def _settle(self, hook: Any, done: _Round) -> None:
        still_ours = webhooks.update().where(webhooks.c.id == hook.id, webhooks.c.claims == hook.claims)
        recovered = {**HEALTHY, "slow": done.longest > _SLOW} if done.sent else {}
        release = still_ours.values(claimed_until=self.tables.now(), **recovered).returning(webhooks)
        with self.sql.writing() as db:
            if (released := db.execute(release).first()) is None:
                return
            db.execute(deliveries.delete().where(deliveries.c.id.in_(done.sent + done.stale)))
            for delivery, moment in done.postponed.items():
                db.execute(deliveries.update().where(deliveries.c.id == delivery).values(at=moment))
            if done.failed:
                _back_off(db, released, *done.failed, self.tables.now())


def _back_off(db: sa.Connection, hook: Any, delivery: Any, outcome: Outcome, now: int) -> None:
    failures, since = hook.failures + 1, hook.failing_since or now
    pause = max(_PAUSES[min(failures, len(_PAUSES)) - 1], min(int(outcome.retry_after * SECOND), _LONGEST_RETRY_AFTER))
    failing = {"failures": failures, "failing_since": since, "last_failure": outcome.failure, "slow": True}
    db.execute(webhooks.update().where(webhooks.c.id == hook.id).values(**failing, paused_until=now + pause))
    this_one = deliveries.c.id == delivery.id
    if outcome.gone or (failures >= _OFF_AFTER_FAILURES and now - since >= _OFF_AFTER):
        switch_off(db, hook.id)
        log.info("webhook_switched_off", webhook=hook.id, failures=failures)
    elif delivery.tries < len(BACK_OFF):
        # The jitter spreads out the retries of all that failed together.
        wait = int(BACK_OFF[delivery.tries] * random.uniform(1, 1.1))
        db.execute(deliveries.update().where(this_one).values(at=now + wait, tries=delivery.tries + 1))
    else:
        db.execute(deliveries.delete().where(this_one))
