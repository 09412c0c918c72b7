"""Follows the log, and stores a delivery for each notice that a webhook is to get."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from domain.store.application import Tables
from domain.table.aggregate import Table
from projections.read_models.follower import Batch, Follower
from projections.sql import Sql
from workers.webhooks.notices import Notice, notices
from workers.webhooks.schema import deliveries, webhooks

_INSERT = sa.text(
    "INSERT INTO deliveries (id, webhook, table_id, n, at, tries) VALUES (:id, :webhook, :table_id, :n, :at, 0)"
    " ON CONFLICT (id) DO NOTHING"
)
_EARLIEST_WANTED = sa.select(sa.func.min(webhooks.c.since)).where(webhooks.c.enabled)


class WebhookFollower(Follower):
    """A follower that skips the part of the log that is older than every webhook, and all of it if there is none."""

    def __init__(self, sql: Sql, tables: Tables) -> None:
        super().__init__("webhooks", sql, tables, [NewDeliveries()])

    def catch_up(self) -> None:
        with self._sql.reading() as db:
            wanted_after = db.scalar(_EARLIEST_WANTED)
        if wanted_after is not None:
            self.skip_to(wanted_after)
            super().catch_up()


class NewDeliveries:
    # Empty, because rebuilding the deliveries would send old messages again.
    metadata = sa.MetaData()

    def apply(self, db: sa.Connection, batch: Batch) -> None:
        hooks_of = defaultdict(list)
        for hook in listening(db, {player for _, table in batch.tables for player in table.members}):
            hooks_of[hook.player].append(hook)
        current = [
            (hook, notice)
            for _, table in batch.tables
            for player in table.members & hooks_of.keys()
            for notice in notices(table, player)
            for hook in hooks_of[player]
            if notice.event in hook.events
        ]
        if hooks_of:
            hooks = [hook.id for own in hooks_of.values() for hook in own]
            _drop_stale(db, hooks, [table for _, table in batch.tables], {n.id_for(hook.id) for hook, n in current})
        add(db, [(hook.id, n) for hook, n in current if batch.positions.get((n.about.table, n.n), 0) > hook.since])


def listening(db: sa.Connection, players: Iterable[str]) -> Sequence[Any]:
    """Returns these players' enabled webhooks, locked against being deleted or switched off in this transaction."""
    query = sa.select(webhooks.c.id, webhooks.c.player, webhooks.c.events, webhooks.c.since)
    return db.execute(query.where(webhooks.c.enabled, webhooks.c.player.in_(players)).with_for_update(read=True)).all()


def add(db: sa.Connection, news: Iterable[tuple[str, Notice]]) -> None:
    """Stores a delivery for each pair of a webhook id and a notice, unless it already exists."""
    rows = [
        {
            "id": notice.id_for(webhook),
            "webhook": webhook,
            "table_id": notice.about.table,
            "n": notice.n,
            "at": notice.at,
        }
        for webhook, notice in news
    ]
    if rows:
        db.execute(_INSERT, rows)


def _drop_stale(db: sa.Connection, hooks: Sequence[str], tables: Sequence[Table], current: set[str]) -> None:
    """Deletes the deliveries that no longer apply, or every move would leave a reminder stored for days."""
    reached = {table.id: table.n for table in tables}
    query = sa.select(deliveries.c.id, deliveries.c.table_id, deliveries.c.n)
    held = db.execute(query.where(deliveries.c.table_id.in_(reached), deliveries.c.webhook.in_(hooks)))
    # A new webhook's reminders can be for entries that this follower has yet to reach.
    if stale := [row.id for row in held if row.n <= reached[row.table_id] and row.id not in current]:
        db.execute(deliveries.delete().where(deliveries.c.id.in_(stale)))
