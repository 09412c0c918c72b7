"""Holds a request until what it asks for has changed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from domain.table.aggregate import Table
from service.application.accounts.callers import Caller
from service.application.accounts.tokens import Tokens
from service.realtime.subscriptions import Subscriptions

Found = TypeVar("Found")


class Wait(NamedTuple):
    """How long a request may wait, and the player id or network address whose limit of waits it counts towards."""

    seconds: float
    subscriber: str


@dataclass(frozen=True)
class LongPolls:
    subscriptions: Subscriptions
    tokens: Tokens

    def until(
        self,
        caller: Caller,
        wait: Wait,
        topic: str,
        look: Callable[[Table | None], Found],
        done: Callable[[Found], bool],
    ) -> Found:
        """Returns what `look` finds, once that is `done` or the time is up. `look` gets the table that was written."""
        found = self.subscriptions.until(topic, wait.subscriber, wait.seconds, look, done)
        if wait.seconds:
            self.tokens.must_be_unrevoked(caller)
        return found
