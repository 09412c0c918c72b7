"""A player's webhooks."""

from typing import cast, get_args
from uuid import UUID

from marshmallow import Schema, fields, validate
from msgspec import Struct
from msgspec.structs import asdict

from domain.canonical import stamp
from kifu.forms import Flag, Name
from projections.views.table import Time
from service.api.endpoint import RequestContext, Routes
from service.api.fields import described
from service.api.paging import Page, PageQuery, Pager
from service.application.notices.channels import Channel
from service.application.use_cases.webhooks import WebhookService
from workers.notices.addresses import LONGEST_URL
from workers.notices.notices import EVENTS, Event
from workers.notices.schema import WebhookFormat

routes = Routes("Webhooks")


class NewWebhook(Schema):
    url = fields.String(
        required=True,
        validate=validate.Length(max=LONGEST_URL),
        metadata=described("Where to POST: an https or http URL at a public address."),
    )
    events = fields.List(
        Name(EVENTS),
        validate=validate.Length(min=1),
        metadata=described(
            "What to be told of. The default is all, but for a signed webhook only invitations, turns, reminders and"
            " endings."
        ),
    )
    format = Name(
        get_args(WebhookFormat),
        load_default="signed",
        metadata=described("`signed` is JSON for a program. `slack` and `discord` post one line to a chat room."),
    )


class WebhookSwitch(Schema):
    enabled = Flag(required=True)


class Webhook(Struct, frozen=True):
    """`failing_since` and `last_failure` are null unless the last try failed."""

    id: str
    url: str
    format: WebhookFormat
    events: list[Event]
    enabled: bool
    created_at: Time
    failing_since: Time | None
    last_failure: str | None


class WebhookWithSecret(Webhook, frozen=True):
    """The secret is shown this once."""

    secret: str


@routes("POST", "/v1/me/webhooks", body=NewWebhook(), response=WebhookWithSecret, status=201)
def add_webhook(request: RequestContext, webhooks: WebhookService) -> WebhookWithSecret:
    """Register a URL, to be told of invitations, turns, deadlines drawing near and games that end.

    Each message comes at least once. A `signed` one is signed with the secret, as Standard Webhooks specifies.
    """
    body = request.body
    hook, secret = webhooks.register(request.bearer.player, body["url"], body.get("events"), body["format"])
    return WebhookWithSecret(**asdict(_webhook(hook)), secret=secret)


@routes("GET", "/v1/me/webhooks", query=PageQuery(), response=Page[Webhook])
def list_webhooks(request: RequestContext, webhooks: WebhookService) -> Page[Webhook]:
    """The caller's webhooks, oldest first."""
    page = Pager("webhooks", request.query).page_by_age(webhooks.of(request.bearer.player))
    return Page([_webhook(hook) for hook in page.items], page.next)


@routes("PATCH", "/v1/me/webhooks/<uuid:webhook_id>", body=WebhookSwitch(), response=Webhook)
def switch_webhook(request: RequestContext, webhooks: WebhookService, webhook_id: UUID) -> Webhook:
    """Switch a webhook off, or back on.

    It keeps its secret. What happened while it was off is not sent.
    """
    return _webhook(webhooks.switch(request.bearer.player, str(webhook_id), on=request.body["enabled"]))


@routes("POST", "/v1/me/webhooks/<uuid:webhook_id>/test", status=204)
def send_test_to_webhook(request: RequestContext, webhooks: WebhookService, webhook_id: UUID) -> None:
    """Send a webhook a message of type `test`."""
    webhooks.send_test(request.bearer.player, str(webhook_id))


@routes("DELETE", "/v1/me/webhooks/<uuid:webhook_id>", status=204)
def delete_webhook(request: RequestContext, webhooks: WebhookService, webhook_id: UUID) -> None:
    """Delete a webhook, and all that was still to be sent to it."""
    webhooks.delete(request.bearer.player, str(webhook_id))


def _webhook(hook: Channel) -> Webhook:
    failing_since = stamp(hook.failing_since) if hook.failing_since else None
    return Webhook(
        hook.id,
        hook.address,
        cast("WebhookFormat", hook.kind),
        hook.events,
        hook.enabled,
        stamp(hook.created_at),
        failing_since,
        hook.last_failure,
    )
