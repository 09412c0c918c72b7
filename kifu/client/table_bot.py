"""A bot at one table: asks it for each move, and sends the move."""

import threading
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any, cast

from kifu.bot_file import FileBot
from kifu.client import Client
from kifu.client.answers import View
from kifu.client.errors import Refused
from kifu.client.feed_cache import FeedCache
from kifu.client.listener import Failure
from kifu.client.play import OVERTAKEN

TRIES = 3
"""How often the bot is asked for one decision before its table is left to wait."""
_SECONDS_BETWEEN_TRIES = 0.5


class TableBot:
    def __init__(self, client: Client, new_bot: Callable[[], FileBot], stopped: threading.Event) -> None:
        self._client, self._new_bot, self._stopped = client, new_bot, stopped
        self._feed = FeedCache(client)
        self._bot: FileBot | None = None

    def decide(self, view: View, on_first_failure: Callable[[Failure], None]) -> View | None:
        """Returns the view after the decision, or None if the bot has failed at it every time."""
        for tried in range(TRIES):
            if tried and self._stopped.wait(_SECONDS_BETWEEN_TRIES):
                return view
            outcome = self._try(view)
            if not isinstance(outcome, Failure):
                return outcome
            if not tried:
                on_first_failure(outcome)
        return None

    def _try(self, view: View) -> View | Failure:
        try:
            self._bot = self._bot or self._new_bot()
            action = self._bot(cast(dict[str, Any], deepcopy(view)), partial(self._feed.up_to, view))
        except BaseException as error:
            return Failure(view, error, raised=True)
        try:
            return self._client.move(view, action)
        except Refused as refusal:
            if refusal.code in OVERTAKEN:
                return self._client.view(view)
            if refusal.status in (400, 413, 422):
                return Failure(view, refusal, raised=False, action=action)
            raise
