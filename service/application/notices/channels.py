"""Stores players' channels, of every kind."""

import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import sqlalchemy as sa
from msgspec import Struct

from domain.refusals import Conflict, Unauthenticated
from domain.store.application import Tables
from domain.store.unreadable import UnreadableTable
from projections.read_models.listings import UNFINISHED, Filter, Listings
from projections.sql import Sql
from service.application import limits
from service.application.accounts.owning import writing_for_player
from service.application.limits import Limits
from service.storage.schema import players
from workers.notices import following
from workers.notices.notices import EVENTS, Event, Notice, notices, trial_notice
from workers.notices.schema import HEALTHY, Kind, channels, switch_off


class Channel(Struct, frozen=True):
    id: str
    player: str
    kind: Kind
    address: str
    events: list[Event]
    enabled: bool
    created_at: int
    failing_since: int | None
    last_failure: str | None


class NewChannel(Struct, frozen=True):
    kind: Kind
    address: str
    secret: str
    events: Collection[Event] = EVENTS
    token: str | None = None


_CHANNELS = sa.select(*(channels.c[field] for field in Channel.__struct_fields__))


@dataclass(frozen=True)
class Channels:
    sql: Sql
    tables: Tables
    log_end: Callable[[], int]
    listings: Listings
    limits: Limits

    def find(self, *which: sa.ColumnElement[bool]) -> list[Channel]:
        """Lists the channels that meet these conditions, oldest first."""
        with self.sql.reading() as db:
            rows = db.execute(_CHANNELS.where(*which).order_by(channels.c.created_at, channels.c.id))
            return [Channel(*row) for row in rows]

    @contextmanager
    def adding(self, player: str, new: NewChannel) -> Iterator[tuple[sa.Connection, str]]:
        """Adds a channel when the block ends, in a transaction in which the caller can first make room for it."""
        channel = str(uuid.uuid4())
        row = {
            "id": channel,
            "player": player,
            "kind": new.kind,
            "address": new.address,
            "secret": new.secret,
            "token": new.token,
            "events": [event for event in EVENTS if event in new.events],
            "created_at": self.tables.now(),
            **self._switched_on(),
        }
        with writing_for_player(self.sql) as db:
            # Lock the player's row, so that concurrent registrations cannot exceed a quota.
            if not db.scalar(sa.select(players.c.id).where(players.c.id == player).with_for_update(key_share=True)):
                raise Unauthenticated
            yield db, channel
            db.execute(channels.insert().values(**row, claims=0, claimed_until=0, slow=False))
        self._queue_upcoming(player, channel)

    def switch(self, channel: Channel, *, on: bool) -> None:
        if on and not channel.enabled:
            self.limits.spend(limits.WEBHOOK_STARTS, channel.player)
            switch_on = channels.update().where(channels.c.id == channel.id, ~channels.c.enabled)
            switched_on = self._switched_on()
            with self.sql.writing() as db:
                db.execute(switch_on.values(switched_on))
            self._queue_upcoming(channel.player, channel.id)
        elif not on:
            with self.sql.writing() as db:
                switch_off(db, channel.id)

    def delete(self, *which: sa.ColumnElement[bool]) -> int:
        with self.sql.writing() as db:
            return db.execute(channels.delete().where(*which)).rowcount

    def send_test(self, channel: Channel) -> None:
        """Queues a test message, which takes the same way as any notice."""
        if not channel.enabled:
            raise Conflict("channel_off", "This is switched off. Switch it on, and then send the test.")
        self.limits.spend(limits.TEST_NOTICES, channel.player)
        self._queue(channel.player, channel.id, [trial_notice(channel.player, self.tables.now(), str(uuid.uuid4()))])

    def _switched_on(self) -> dict[str, object]:
        return {"enabled": True, "since": self.log_end(), "unanswered": None, **HEALTHY}

    def _queue_upcoming(self, player: str, channel: str) -> None:
        """Queues reminders for the decisions that are already open, and the starts of the tables that already wait.

        Call it after the channel is committed, so that each of them is seen either here or by the follower.
        """
        upcoming: list[Notice] = []
        for table_id in self.listings.ids(player, Filter(UNFINISHED)):
            with suppress(UnreadableTable):
                table = self.tables.get(table_id)
                wanted = {"table.deadline_near", *(["table.started"] if table.status == "waiting" else [])}
                upcoming += [notice for notice in notices(table, player) if notice.event in wanted]
        self._queue(player, channel, upcoming)

    def _queue(self, player: str, channel_id: str, to_send: Collection[Notice]) -> None:
        with self.sql.writing() as db:
            for channel in following.listening(db, [player]):
                if channel.id == channel_id:
                    following.add(db, [(channel, n) for n in to_send if n.event in (*channel.events, "test")])


def count(db: sa.Connection, *which: sa.ColumnElement[bool]) -> int:
    return db.execute(sa.select(sa.func.count()).select_from(channels).where(*which)).scalar_one()
