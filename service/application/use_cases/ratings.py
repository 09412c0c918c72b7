"""Reading leaderboards and a player's rating history."""

from dataclasses import dataclass
from typing import NamedTuple

from domain.games import GAMES
from domain.refusals import NotFound
from projections.read_models.ratings import BoardPlace, Ratings, Standing, Step
from projections.views.table import ERASED_NAME
from service.application.accounts.callers import Caller
from service.application.accounts.players import Players


class Ranked(NamedTuple):
    rank: int
    name: str
    bot: bool
    standing: Standing


@dataclass(frozen=True)
class RatingService:
    ratings: Ratings
    players: Players

    def leaderboard(self, game: str, after: BoardPlace | None, limit: int) -> list[Ranked]:
        if game not in GAMES:
            raise NotFound(f"game: there are {', '.join(GAMES)}")
        rows = self.ratings.leaderboard(game, after, limit)
        ids = [standing.player for _, standing in rows]
        names, programs = self.players.names(ids), self.players.programs(ids)
        return [Ranked(rank, names.get(row.player, ERASED_NAME), row.player in programs, row) for rank, row in rows]

    def history(self, caller: Caller, player: str, game: str | None, before: int | None, limit: int) -> list[Step]:
        """Lists a player's rated games. A table's id is left out unless it was public or the caller may know it.

        That includes an unlisted table, since anyone who has its id can watch it.
        """
        if not self.players.names([player]):
            raise NotFound("player")
        steps, operator = self.ratings.history(player, game, before, limit), self.players.is_operator(caller)
        return [
            step if step.public or operator or caller.player in step.players else step._replace(table_id=None)
            for step in steps
        ]
