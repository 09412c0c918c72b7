"""Each player's webhooks: registering them, listing them, and switching them off and on."""

import uuid
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

import sqlalchemy as sa
from msgspec import Struct

from domain.refusals import NotFound, Unauthenticated
from domain.store.application import Tables
from domain.store.unreadable import UnreadableTable
from projections.read_models.listings import Filter, Listings
from service.application import limits
from service.application.limits import Limits
from service.storage.database import Database
from service.storage.schema import players
from workers.webhooks import following
from workers.webhooks.addresses import Reach, checked_url
from workers.webhooks.notices import EVENTS, Event, Notice, notices
from workers.webhooks.schema import HEALTHY, switch_off, webhooks
from workers.webhooks.signing import new_secret


class Registered(Struct, frozen=True):
    id: str
    url: str
    events: list[Event]
    enabled: bool
    created_at: int
    failing_since: int | None
    last_failure: str | None


_REGISTERED = sa.select(*(webhooks.c[field] for field in Registered.__struct_fields__))


@dataclass(frozen=True)
class WebhookService:
    database: Database
    tables: Tables
    log_end: Callable[[], int]
    listings: Listings
    limits: Limits
    reach: Reach

    def register(self, player: str, url: str, events: Collection[Event]) -> tuple[Registered, str]:
        """Registers a webhook, and returns it with its secret."""
        webhook, secret = str(uuid.uuid4()), new_secret()
        asked = {"url": checked_url(url, self.reach), "events": [event for event in EVENTS if event in events]}
        self.limits.spend(limits.WEBHOOK_STARTS, player)
        row = {
            "id": webhook,
            "player": player,
            "secret": secret,
            "created_at": self.tables.now(),
            **self._switched_on(),
        }
        held = sa.select(sa.func.count()).select_from(webhooks).where(webhooks.c.player == player)
        with self.database.writing() as db:
            # Lock the player's row, so that concurrent registrations cannot exceed the quota.
            if not db.scalar(sa.select(players.c.id).where(players.c.id == player).with_for_update(key_share=True)):
                raise Unauthenticated
            self.limits.must_have_room(limits.WEBHOOKS, db.execute(held).scalar_one())
            db.execute(webhooks.insert().values(**row, **asked, claims=0, claimed_until=0, slow=False))
        self._queue_reminders(player, webhook)
        return self.get(player, webhook), secret

    def of(self, player: str) -> list[Registered]:
        """Lists a player's webhooks, oldest first."""
        query = _REGISTERED.where(webhooks.c.player == player).order_by(webhooks.c.created_at, webhooks.c.id)
        with self.database.reading() as db:
            return [Registered(*row) for row in db.execute(query)]

    def get(self, player: str, webhook: str) -> Registered:
        with self.database.reading() as db:
            if row := db.execute(_REGISTERED.where(_own(player, webhook))).first():
                return Registered(*row)
        raise NotFound("webhook")

    def switch(self, player: str, webhook: str, *, on: bool) -> Registered:
        was_on = self.get(player, webhook).enabled
        if on and not was_on:
            self.limits.spend(limits.WEBHOOK_STARTS, player)
            switch_on = (
                webhooks.update().where(webhooks.c.id == webhook, ~webhooks.c.enabled).values(self._switched_on())
            )
            with self.database.writing() as db:
                db.execute(switch_on)
            self._queue_reminders(player, webhook)
        elif not on:
            with self.database.writing() as db:
                switch_off(db, webhook)
        return self.get(player, webhook)

    def delete(self, player: str, webhook: str) -> None:
        with self.database.writing() as db:
            if not db.execute(webhooks.delete().where(_own(player, webhook))).rowcount:
                raise NotFound("webhook")

    def _switched_on(self) -> dict[str, object]:
        return {"enabled": True, "since": self.log_end(), **HEALTHY}

    def _queue_reminders(self, player: str, webhook: str) -> None:
        """Queues deadline reminders for the decisions that are already open.

        Call it after the webhook is committed, so that each decision is seen either here or by the follower.
        """
        reminders: list[Notice] = []
        for table_id in self.listings.ids(player, Filter(["playing"])):
            with suppress(UnreadableTable):
                reminders += [n for n in notices(self.tables.get(table_id), player) if n.event == "table.deadline_near"]
        with self.database.writing() as db:
            for hook in following.listening(db, [player]):
                if hook.id == webhook:
                    following.add(db, [(webhook, notice) for notice in reminders if notice.event in hook.events])


def _own(player: str, webhook: str) -> sa.ColumnElement[bool]:
    return (webhooks.c.id == webhook) & (webhooks.c.player == player)
