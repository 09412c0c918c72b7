"""Follows the log, and stores a delivery for each notice that a channel is to get."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from domain.disputes import DisputeRuled, Ruling
from domain.store.application import Tables
from domain.store.repository import TableRepository
from domain.table.aggregate import Table
from projections.read_models.follower import Batch, Follower
from projections.sql import Sql
from workers.notices.notices import Notice, notices, ruling_notice
from workers.notices.rulings import seated
from workers.notices.schema import channels, deliveries
from workers.notices.visits import record_visits, visitors

_INSERT = sa.text(
    "INSERT INTO deliveries (id, channel, table_id, event, n, at, tries)"
    " VALUES (:id, :channel, :table_id, :event, :n, :at, 0) ON CONFLICT (id) DO NOTHING"
)
_EARLIEST_WANTED = sa.select(sa.func.min(channels.c.since)).where(channels.c.enabled)

_SCHEDULED = ("table.started", "table.deadline_near")
"""The events whose deliveries are stored before they happen, and whose time can change."""

Addressed = tuple[Any, Notice]
"""A channel's row, and a notice for it."""


class NoticeFollower(Follower):
    """A follower that skips the part of the log that is older than every channel, and all of it if there is none."""

    def __init__(self, sql: Sql, tables: Tables) -> None:
        # The shared repository writes when it finds a table unreadable, which it could not during a batch.
        super().__init__("webhooks", sql, tables, [NewDeliveries(TableRepository(tables.events), tables.now)])

    def catch_up(self) -> None:
        with self._sql.reading() as db:
            wanted_after = db.scalar(_EARLIEST_WANTED)
        if wanted_after is not None:
            self.skip_to(wanted_after)
            super().catch_up()


class NewDeliveries:
    # Empty, because rebuilding the deliveries would send old messages again.
    metadata = sa.MetaData()

    def __init__(self, repository: TableRepository, now: Callable[[], int]) -> None:
        self._repository = repository
        self._now = now

    def apply(self, db: sa.Connection, batch: Batch) -> None:
        members = {player for _, table in batch.tables for player in table.members}
        channels_of = defaultdict(list)
        for channel in listening(db, members | {player for _, player, _ in batch.departures}):
            channels_of[channel.player].append(channel)
        if channels_of:
            self._follow_tables(db, batch, channels_of)
        for position, event in batch.events:
            if isinstance(event, DisputeRuled):
                _add_ruling(db, position, event)

    def _follow_tables(self, db: sa.Connection, batch: Batch, channels_of: Mapping[str, Sequence[Any]]) -> None:
        every = [channel for own in channels_of.values() for channel in own]
        current = _addressed(channels_of, ((table, player) for _, table in batch.tables for player in table.members))
        of_leavers = _addressed(channels_of, ((table, player) for _, table in batch.tables for player in table.leavers))
        # A player who declines has left before a bot gets the seat, so only those who ran out of time are told.
        walkovers = _addressed(channels_of, ((table, player) for _, player, table in batch.departures))
        mailed = {channel.player for channel in every if channel.kind == "email"}
        record_visits(db, visitors(self._repository, batch, mailed), self._now())
        _update_stored(db, batch, [channel.id for channel in every], current + of_leavers)
        add(
            db,
            [
                (channel, notice)
                for channel, notice in current + walkovers
                if batch.positions.get((notice.about.table, notice.n), 0) > channel.since or _put_off(notice)
            ],
        )


def _addressed(channels_of: Mapping[str, Sequence[Any]], players: Iterable[tuple[Table, str]]) -> list[Addressed]:
    """Pairs each player's notices about a table with those of their channels that want them."""
    return [
        (channel, notice)
        for table, player in players
        if player in channels_of
        for notice in notices(table, player)
        for channel in channels_of[player]
        if notice.event in channel.events
    ]


def _put_off(notice: Notice) -> bool:
    """Whether time off has put a reminder in the future. It is stored again, since it may already have been sent."""
    return bool(notice.revision and notice.table and notice.earliest > notice.table.at)


def listening(db: sa.Connection, players: Iterable[str]) -> Sequence[Any]:
    """Returns these players' enabled channels, locked against being deleted or switched off in this transaction."""
    query = sa.select(*channels.c["id", "player", "kind", "events", "since"]).order_by(channels.c.id)
    return db.execute(query.where(channels.c.enabled, channels.c.player.in_(players)).with_for_update(read=True)).all()


def add(db: sa.Connection, news: Iterable[Addressed]) -> None:
    """Stores a delivery for each notice, unless it already exists."""
    rows = [
        {
            "id": notice.id_for(channel.id),
            "channel": channel.id,
            "table_id": notice.about.table,
            "event": notice.event,
            "n": notice.n,
            "at": notice.due_at(channel.kind),
        }
        for channel, notice in news
    ]
    if rows:
        db.execute(_INSERT, rows)


def _add_ruling(db: sa.Connection, position: int, event: DisputeRuled) -> None:
    # A delivery stores only a ruling's id and time. The rest is read when it is sent.
    ruling, seats = Ruling(event.ruling, None, event.verdict, None, event.at, b""), seated(db, event.table)
    wanting = [c for c in listening(db, seats) if "table.ruled" in c.events and position > c.since]
    add(db, [(channel, ruling_notice(seats[channel.player], ruling)) for channel in wanting])


def _update_stored(db: sa.Connection, batch: Batch, of_channels: Sequence[str], current: Sequence[Addressed]) -> None:
    """Moves the deliveries whose time has changed, and deletes those that no longer apply."""
    reached = {table.id: table.n for _, table in batch.tables}
    by_id = {notice.id_for(channel.id): (channel, notice) for channel, notice in current}
    query = deliveries.select().where(
        deliveries.c.table_id.in_(reached), deliveries.c.channel.in_(of_channels), deliveries.c.event != "table.ruled"
    )
    # A new channel's reminders can be for entries that this follower has yet to reach.
    stored = [row for row in db.execute(query) if row.n <= reached[row.table_id]]
    if stale := [row.id for row in stored if row.id not in by_id]:
        db.execute(deliveries.delete().where(deliveries.c.id.in_(stale)))
    for row in stored:
        if row.id in by_id and not row.tries and not row.held:
            channel, notice = by_id[row.id]
            if notice.event in _SCHEDULED and (due_at := notice.due_at(channel.kind)) != row.at:
                db.execute(deliveries.update().where(deliveries.c.id == row.id).values(at=due_at))
