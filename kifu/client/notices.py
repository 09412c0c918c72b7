"""The ways in which the server can call a player: webhooks, e-mail and push."""

from collections.abc import Iterator, Sequence
from typing import cast

from kifu.client.answers import Webhook, WebhookWithSecret
from kifu.client.connection import segment
from kifu.client.session import Named, Session


class Notices(Session):
    def add_webhook(self, url: str, *, events: Sequence[str] | None = None) -> WebhookWithSecret:
        body = {"url": url, "events": events}
        return cast(WebhookWithSecret, self._connection.send("POST", "/me/webhooks", body, repeatable=False))

    def webhooks(self) -> Iterator[Webhook]:
        return self._connection.items("/me/webhooks")

    def switch_webhook(self, webhook: Named, *, enabled: bool) -> Webhook:
        path = f"/me/webhooks/{segment(webhook)}"
        return cast(Webhook, self._connection.send("PATCH", path, {"enabled": enabled}, repeatable=True))

    def delete_webhook(self, webhook: Named) -> None:
        self._connection.send("DELETE", f"/me/webhooks/{segment(webhook)}", repeatable=True, done_if=["not_found"])
