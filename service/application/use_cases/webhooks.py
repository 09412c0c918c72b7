"""Each player's webhooks: registering them, listing them, and switching them off and on."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import get_args

import sqlalchemy as sa

from domain.refusals import NotFound
from service.application import limits
from service.application.limits import Limits
from service.application.notices.channels import Channel, Channels, NewChannel, count
from workers.notices.addresses import Reach, checked_url
from workers.notices.notices import EVENTS, Event
from workers.notices.schema import WebhookFormat, channels
from workers.notices.signing import new_secret

# A program has to handle each type that it is sent, so it gets the others only by asking.
_FOR_PROGRAMS: tuple[Event, ...] = ("table.invitation", "table.turn", "table.deadline_near", "table.ended")


@dataclass(frozen=True)
class WebhookService:
    channels: Channels
    limits: Limits
    reach: Reach

    def register(
        self, player: str, url: str, events: Collection[Event] | None, kind: WebhookFormat
    ) -> tuple[Channel, str]:
        """Registers a webhook, and returns it with its secret."""
        events = events or (_FOR_PROGRAMS if kind == "signed" else EVENTS)
        new = NewChannel(kind, checked_url(url, self.reach), new_secret(), events)
        self.limits.spend(limits.WEBHOOK_STARTS, player)
        with self.channels.adding(player, new) as (db, webhook):
            self.limits.must_have_room(limits.WEBHOOKS, count(db, _webhooks_of(player)))
        return self.get(player, webhook), new.secret

    def of(self, player: str) -> list[Channel]:
        """Lists a player's webhooks, oldest first."""
        return self.channels.find(_webhooks_of(player))

    def get(self, player: str, webhook: str) -> Channel:
        if found := self.channels.find(_webhooks_of(player), channels.c.id == webhook):
            return found[0]
        raise NotFound("webhook")

    def switch(self, player: str, webhook: str, *, on: bool) -> Channel:
        self.channels.switch(self.get(player, webhook), on=on)
        return self.get(player, webhook)

    def send_test(self, player: str, webhook: str) -> None:
        self.channels.send_test(self.get(player, webhook))

    def delete(self, player: str, webhook: str) -> None:
        if not self.channels.delete(_webhooks_of(player), channels.c.id == webhook):
            raise NotFound("webhook")


def _webhooks_of(player: str) -> sa.ColumnElement[bool]:
    return (channels.c.player == player) & channels.c.kind.in_(get_args(WebhookFormat))
