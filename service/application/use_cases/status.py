"""What anyone may ask about the server itself: its public keys, and whether it is ready."""

from collections.abc import Callable
from dataclasses import dataclass

from domain.canonical import SECOND
from domain.refusals import Busy
from service.application.heartbeat import Heartbeat
from service.application.keys import Keyring, PublicKey
from service.realtime.subscriptions import Subscriptions


@dataclass(frozen=True)
class StatusService:
    keys: Keyring
    subscriptions: Subscriptions
    heartbeat: Heartbeat
    log_end: Callable[[], int]

    def public_keys(self) -> list[PublicKey]:
        return self.keys.listed()

    def must_be_ready(self) -> None:
        """Raises if this process is shutting down, or cannot read or write its database. Else writes a heartbeat."""
        if self.subscriptions.closed:
            raise Busy("This server is shutting down.")
        self.log_end()
        self.heartbeat.beat_if_older_than(SECOND // 2)
