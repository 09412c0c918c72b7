"""Leaderboards, and how each player's rating came about."""

from uuid import UUID

from marshmallow import Schema
from msgspec import Struct

from domain.canonical import stamp
from domain.games import GAMES
from domain.refusals import NotFound
from kifu.forms import Name, fold
from projections.read_models.ratings import BoardPlace, Standing, Step
from projections.views.table import ERASED_NAME, Time
from service.api import paging
from service.api.endpoint import RequestContext, Routes
from service.api.paging import Page

routes = Routes("Ratings")

_PROVISIONAL = "provisional:"
"""Put before the player's id in a leaderboard's cursor, once the list has reached the provisional players."""


class LeaderboardQuery(Schema):
    limit = paging.limit()
    cursor = paging.Cursor("leaderboard")


class HistoryQuery(Schema):
    game = Name(GAMES)
    limit = paging.limit()
    cursor = paging.Cursor("ratings")


class Leader(Struct, frozen=True):
    """`mu` is the estimate of skill and `sigma` its doubt. Equal ratings share a rank.

    A player is `provisional`, and ranks after all who are not, until they have played three different people.
    """

    rank: int
    player: str
    name: str
    rating: int
    mu: float
    sigma: float
    games: int
    wins: int
    provisional: bool


class RatedGame(Struct, frozen=True):
    """The rating after one game. `table` is null unless it was public, or you played at it or are an operator."""

    game: str
    table: str | None
    at: Time
    rank: int
    seats: int
    rating: int
    change: int
    mu: float
    sigma: float


@routes("GET", "/v1/games/<string:game>/leaderboard", access="anyone", query=LeaderboardQuery(), answer=Page[Leader])
def get_leaderboard(call: RequestContext, game: str) -> Page[Leader]:
    """A game's rated players, best first, with the provisional ones last."""
    if fold(game) not in GAMES:
        raise NotFound(f"game: there are {', '.join(GAMES)}")
    service, most = call.service, call.query["limit"]
    service.read_models.catch_up()
    after = _board_place(*call.query["cursor"]) if "cursor" in call.query else None
    rows = service.ratings.leaderboard(fold(game), after, most + 1)
    page, more = paging.cut("leaderboard", rows, most, lambda row: _cursor_place(row[1]))
    names = service.players.names([standing.player for _, standing in page])
    return Page([_leader(rank, standing, names.get(standing.player, ERASED_NAME)) for rank, standing in page], more)


@routes("GET", "/v1/players/<uuid:player_id>/ratings", access="anyone", query=HistoryQuery(), answer=Page[RatedGame])
def get_rating_history(call: RequestContext, player_id: UUID) -> Page[RatedGame]:
    """A player's rated games, newest first, each with the rating that it left."""
    service, query, player = call.service, call.query, str(player_id)
    if not service.players.names([player]):
        raise NotFound("player")
    service.read_models.catch_up()
    before = query["cursor"][0] if "cursor" in query else None
    steps = service.ratings.history(player, query.get("game"), before, query["limit"] + 1)
    page, more = paging.cut("ratings", steps, query["limit"], lambda step: (step.after.position, ""))
    operator = service.players.is_operator(call.caller)
    # An unlisted table is hidden too, since its id is all that it takes to watch it.
    return Page([_rated(step, named=step.public or operator or call.caller in step.players) for step in page], more)


def _cursor_place(standing: Standing) -> tuple[int, str]:
    return standing.rating, (_PROVISIONAL if standing.provisional else "") + standing.player


def _board_place(rating: int, player: str) -> BoardPlace:
    return BoardPlace(player.startswith(_PROVISIONAL), rating, player.removeprefix(_PROVISIONAL))


def _leader(rank: int, standing: Standing, name: str) -> Leader:
    mu, sigma = _rounded(standing)
    return Leader(
        rank, standing.player, name, standing.rating, mu, sigma, standing.games, standing.wins, standing.provisional
    )


def _rated(step: Step, *, named: bool) -> RatedGame:
    after, table = step.after, step.table_id if named else None
    return RatedGame(
        after.game, table, stamp(step.at), step.rank, len(step.players), after.rating, step.change, *_rounded(after)
    )


def _rounded(standing: Standing) -> tuple[float, float]:
    return round(standing.mu, 3), round(standing.sigma, 3)
