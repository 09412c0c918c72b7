"""One table's feed, read a little at a time."""

from typing import Any

import msgspec

from kifu.client import Client
from kifu.client.answers import View


class FeedCache:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._entries: list[bytes] = []
        self._restored_at: str | None = None

    def up_to(self, view: View) -> list[dict[str, Any]]:
        """Returns a new copy of the feed, ending at the view's entry."""
        if view["restored_at"] != self._restored_at:
            self._entries, self._restored_at = [], view["restored_at"]
        if len(self._entries) < view["n"]:
            self._entries += map(msgspec.json.encode, self._client.feed(view, after=len(self._entries)))
        return list(map(msgspec.json.decode, self._entries[: view["n"]]))
