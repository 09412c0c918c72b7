"""Notices for people: what this server offers, Web Push, and reporting what a player has been shown."""

import base64
from typing import Any
from uuid import UUID

from marshmallow import Schema, ValidationError, fields, validate
from msgspec import Struct

from domain.canonical import stamp
from projections.views.table import Time
from service.api.endpoint import RequestContext, Routes
from service.api.fields import described, number
from service.application.notices.channels import Channel
from service.application.use_cases.notices import NoticeService
from service.application.use_cases.push import PushService
from workers.notices.addresses import LONGEST_URL
from workers.notices.push import is_public_key

routes = Routes("Notices")


class _Base64Url(fields.String):
    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> Any:
        text = super()._deserialize(value, *args, **kwargs).rstrip("=")
        try:
            return base64.b64decode(text + "=" * (-len(text) % 4), b"-_", validate=True)
        except ValueError:
            raise ValidationError("Must be in base64url.") from None


def _public_key(point: bytes) -> None:
    if not is_public_key(point):
        raise ValidationError("Must be an uncompressed point on the curve P-256.")


def _auth_secret(secret: bytes) -> None:
    if len(secret) != 16:
        raise ValidationError("Must be 16 bytes.")


class PushKeys(Schema):
    p256dh = _Base64Url(required=True, validate=_public_key)
    auth = _Base64Url(required=True, validate=_auth_secret)


class NewPushSubscription(Schema):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint = fields.String(required=True, validate=validate.Length(max=LONGEST_URL))
    keys = fields.Nested(PushKeys, required=True)
    expiration_time = fields.Float(data_key="expirationTime", allow_none=True, metadata=described("Ignored."))


class ShownView(Schema):
    n = number("The `n` of the view that the player was shown.", 1, required=True)


class NoticesOffered(Struct, frozen=True):
    """`push_key` is the `applicationServerKey` to subscribe with. `email` says whether this server sends mail."""

    push_key: str
    email: bool


class PushSubscription(Struct, frozen=True):
    """`failing_since` and `last_failure` are null unless the last try failed."""

    endpoint: str
    enabled: bool
    created_at: Time
    failing_since: Time | None
    last_failure: str | None


@routes("GET", "/v1/notices", access="anyone", response=NoticesOffered)
def get_notices_offered(request: RequestContext, notices: NoticeService) -> NoticesOffered:
    """This server's key for Web Push, and whether it sends mail."""
    return NoticesOffered(notices.push_key, notices.sends_mail)


@routes("PUT", "/v1/tables/<uuid:table_id>/shown", scope="play", body=ShownView(), status=204)
def mark_shown(request: RequestContext, notices: NoticeService, table_id: UUID) -> None:
    """Say that the caller, in person, has seen a view of this table.

    No push, mail or chat line then tells them of a turn, start or ending that the view showed. It counts as a visit.
    """
    notices.mark_shown(request.bearer, str(table_id), request.body["n"])


@routes("PUT", "/v1/me/push", body=NewPushSubscription(), response=PushSubscription)
def subscribe_to_push(request: RequestContext, push: PushService) -> PushSubscription:
    """Have notices pushed to this device, for as long as the token that this request is sent with lasts."""
    endpoint, keys, origin = request.body["endpoint"], request.body["keys"], request.http.origin
    return _subscription(push.subscribe(request.bearer, endpoint, keys["p256dh"], keys["auth"], origin))


@routes("GET", "/v1/me/push", response=PushSubscription)
def get_push_subscription(request: RequestContext, push: PushService) -> PushSubscription:
    """This device's push subscription."""
    return _subscription(push.get(request.bearer))


@routes("DELETE", "/v1/me/push", status=204)
def unsubscribe_from_push(request: RequestContext, push: PushService) -> None:
    """Stop pushes to this device."""
    push.unsubscribe(request.bearer)


@routes("POST", "/v1/me/push/test", status=204)
def send_test_push(request: RequestContext, push: PushService) -> None:
    """Push a test to this device."""
    push.send_test(request.bearer)


def _subscription(channel: Channel) -> PushSubscription:
    failing_since = stamp(channel.failing_since) if channel.failing_since else None
    return PushSubscription(
        channel.address, channel.enabled, stamp(channel.created_at), failing_since, channel.last_failure
    )
