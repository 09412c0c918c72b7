"""A player's webhooks."""

from uuid import UUID

from marshmallow import Schema, fields, validate
from msgspec import Struct
from msgspec.structs import asdict

from domain.canonical import stamp
from kifu.forms import Flag, Name
from projections.views.table import Time
from service.api import paging
from service.api.endpoint import RequestContext, Routes
from service.api.fields import described
from service.api.paging import Page
from service.application.webhooks import Registered
from workers.webhooks.addresses import LONGEST_URL
from workers.webhooks.notices import EVENTS, Event

routes = Routes("Webhooks")


class NewWebhook(Schema):
    url = fields.String(
        required=True,
        validate=validate.Length(max=LONGEST_URL),
        metadata=described("Where to POST: an https or http URL at a public address."),
    )
    events = fields.List(
        Name(EVENTS), validate=validate.Length(min=1), metadata=described("What to be told of. The default is all.")
    )


class WebhookSwitch(Schema):
    enabled = Flag(required=True)


class WebhooksQuery(Schema):
    limit = paging.limit()
    cursor = paging.Cursor("webhooks")


class Webhook(Struct, frozen=True):
    """`failing_since` and `last_failure` are null unless the last try failed."""

    id: str
    url: str
    events: list[Event]
    enabled: bool
    created_at: Time
    failing_since: Time | None
    last_failure: str | None


class WebhookWithSecret(Webhook, frozen=True):
    """The secret is shown this once."""

    secret: str


@routes("POST", "/v1/me/webhooks", body=NewWebhook(), answer=WebhookWithSecret, status=201)
def add_webhook(call: RequestContext) -> WebhookWithSecret:
    """Register a URL, to be told of invitations, turns, deadlines drawing near and games that end.

    Each message is signed with the secret, as Standard Webhooks specifies, and comes at least once.
    """
    hook, secret = call.service.webhooks.register(call.player, call.body["url"], call.body.get("events", EVENTS))
    return WebhookWithSecret(**asdict(_shown(hook)), secret=secret)


@routes("GET", "/v1/me/webhooks", query=WebhooksQuery(), answer=Page[Webhook])
def list_webhooks(call: RequestContext) -> Page[Webhook]:
    """The caller's webhooks, oldest first."""
    page, more = paging.by_age("webhooks", call.service.webhooks.of(call.player), call.query)
    return Page([_shown(hook) for hook in page], more)


@routes("PATCH", "/v1/me/webhooks/<uuid:webhook_id>", body=WebhookSwitch(), answer=Webhook)
def switch_webhook(call: RequestContext, webhook_id: UUID) -> Webhook:
    """Switch a webhook off, or back on.

    It keeps its secret. What happened while it was off is not sent.
    """
    return _shown(call.service.webhooks.switch(call.player, str(webhook_id), on=call.body["enabled"]))


@routes("DELETE", "/v1/me/webhooks/<uuid:webhook_id>", status=204)
def delete_webhook(call: RequestContext, webhook_id: UUID) -> None:
    """Delete a webhook, and all that was still to be sent to it."""
    call.service.webhooks.delete(call.player, str(webhook_id))


def _shown(hook: Registered) -> Webhook:
    failing_since = stamp(hook.failing_since) if hook.failing_since else None
    return Webhook(
        hook.id, hook.url, hook.events, hook.enabled, stamp(hook.created_at), failing_since, hook.last_failure
    )
