"""Leaderboards and rating histories."""

from collections.abc import Iterator

from kifu.client.answers import Leader, RatedGame
from kifu.client.connection import segment
from kifu.client.session import Named, Session


class Ratings(Session):
    def leaderboard(self, game: str) -> Iterator[Leader]:
        return self._connection.items(f"/games/{segment(game)}/leaderboard")

    def ratings(self, player: Named | None = None, *, game: str | None = None) -> Iterator[RatedGame]:
        """Lists a player's rated games, or this player's own, each with the rating after it."""
        return self._connection.items(f"/players/{segment(player or self.player)}/ratings", game=game)
