"""Holding a request until there is something to tell."""

from collections.abc import Callable

from domain.table.aggregate import Table
from service.api.endpoint import RequestContext
from service.api.reading import read_bearer
from service.realtime.subscriptions import Found


def waited(
    call: RequestContext, topic: str, look: Callable[[Table | None], Found], done: Callable[[Found], bool]
) -> Found:
    """What `look` finds, once that is `done` or the query's `wait` is up. It is given the table whose write woke it."""
    found = call.service.subscriptions.until(topic, call.who, call.query["wait"], look, done)
    if call.query["wait"]:
        # The token may have been revoked meanwhile.
        read_bearer(call.request, call.service.tokens)
    return found
