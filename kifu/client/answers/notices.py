"""Webhooks, Web Push and mail addresses."""

from typing import Literal, TypeAlias, TypedDict

WebhookFormat: TypeAlias = Literal["signed", "slack", "discord"]


class Webhook(TypedDict):
    id: str
    url: str
    format: WebhookFormat
    events: list[str]
    enabled: bool
    created_at: str
    failing_since: str | None
    last_failure: str | None


class WebhookWithSecret(Webhook):
    secret: str


class NoticesOffered(TypedDict):
    push_key: str
    email: bool


class PushSubscription(TypedDict):
    endpoint: str
    enabled: bool
    created_at: str
    failing_since: str | None
    last_failure: str | None


class PendingAddress(TypedDict):
    address: str
    expires_at: str
    last_failure: str | None


class Email(TypedDict):
    address: str | None
    enabled: bool
    failing_since: str | None
    last_failure: str | None
    pending: PendingAddress | None
