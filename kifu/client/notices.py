"""Notices by webhook and by Web Push."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from kifu.client.answers import NoticesOffered, PushSubscription, View, Webhook, WebhookFormat, WebhookWithSecret
from kifu.client.connection import segment
from kifu.client.session import Named, Session


class Notices(Session):
    def notices_offered(self) -> NoticesOffered:
        return cast(NoticesOffered, self._connection.get("/notices"))

    def mark_shown(self, view: View) -> None:
        """Says that the player has seen this view in person, so that no notice tells them what it showed."""
        self._connection.send("PUT", f"/tables/{segment(view)}/shown", {"n": view["n"]}, repeatable=True)

    def add_webhook(
        self, url: str, *, events: Sequence[str] | None = None, format: WebhookFormat | None = None
    ) -> WebhookWithSecret:
        body = {"url": url, "events": events, "format": format}
        return cast(WebhookWithSecret, self._connection.send("POST", "/me/webhooks", body, repeatable=False))

    def webhooks(self) -> Iterator[Webhook]:
        return self._connection.items("/me/webhooks")

    def switch_webhook(self, webhook: Named, *, enabled: bool) -> Webhook:
        path = f"/me/webhooks/{segment(webhook)}"
        return cast(Webhook, self._connection.send("PATCH", path, {"enabled": enabled}, repeatable=True))

    def delete_webhook(self, webhook: Named) -> None:
        self._connection.send("DELETE", f"/me/webhooks/{segment(webhook)}", repeatable=True, done_if=["not_found"])

    def send_test_to_webhook(self, webhook: Named) -> None:
        self._connection.send("POST", f"/me/webhooks/{segment(webhook)}/test", repeatable=False)

    def subscribe_to_push(self, subscription: Mapping[str, object]) -> PushSubscription:
        """Takes what a browser's `PushSubscription.toJSON()` gives. It lasts as long as this client's token."""
        return cast(PushSubscription, self._connection.send("PUT", "/me/push", subscription, repeatable=True))

    def push_subscription(self) -> PushSubscription:
        return cast(PushSubscription, self._connection.get("/me/push"))

    def unsubscribe_from_push(self) -> None:
        self._connection.send("DELETE", "/me/push", repeatable=True, done_if=["not_found"])

    def send_test_push(self) -> None:
        self._connection.send("POST", "/me/push/test", repeatable=False)
