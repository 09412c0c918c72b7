"""Finding tables: the lobby, one's own, the inbox, and what changed."""

from collections.abc import Iterator
from typing import Literal

from kifu.client.answers import Status, Summary
from kifu.client.connection import LONG_POLL_SECONDS
from kifu.client.session import Session


class Lists(Session):
    def lobby(self, *, status: Status | None = None, game: str | None = None) -> Iterator[Summary]:
        """Lists the public tables, newest first."""
        return self._connection.items("/tables", status=status, game=game)

    def tables(
        self, *, status: Status | None = None, game: str | None = None, order: Literal["changed"] | None = None
    ) -> Iterator[Summary]:
        """Lists this player's tables and invitations, newest first, or by their latest entries."""
        return self._connection.items("/me/tables", status=status, game=game, order=order)

    def inbox(self, *, game: str | None = None, wait: float | None = None) -> Iterator[Summary]:
        """Lists the tables that wait for this player's move. If there is none, it waits up to `wait` seconds."""
        return self._connection.items("/me/tables", turn="mine", game=game, wait=wait)

    def changes(self) -> Iterator[Summary]:
        """Yields each of this player's tables, and then each again whenever it has changed. It never ends."""
        cursor = None
        while True:
            page = self._connection.get("/me/changes", cursor=cursor, wait=LONG_POLL_SECONDS)
            yield from page["items"]
            cursor = page["next"]
