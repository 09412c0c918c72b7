"""Leaderboards, and how each player's rating came about."""

from uuid import UUID

from marshmallow import Schema
from msgspec import Struct

from domain.canonical import stamp
from domain.forms import Name, fold
from domain.games import GAMES
from domain.refusals import NotFound
from projections.read_models.ratings import Standing, Step
from projections.views.table import ERASED_NAME, Time
from service.api import paging
from service.api.endpoint import Call, Routes
from service.api.paging import Page

routes = Routes("Ratings")


class LeaderboardQuery(Schema):
    limit = paging.limit()
    cursor = paging.Cursor("leaderboard")


class HistoryQuery(Schema):
    game = Name(GAMES)
    limit = paging.limit()
    cursor = paging.Cursor("ratings")


class Leader(Struct, frozen=True):
    """`mu` is the estimate of skill and `sigma` its doubt. Equal ratings share a rank."""

    rank: int
    player: str
    name: str
    rating: int
    mu: float
    sigma: float
    games: int
    wins: int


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
def get_leaderboard(call: Call, game: str) -> Page[Leader]:
    """A game's rated players, best first."""
    if fold(game) not in GAMES:
        raise NotFound(f"game: there are {', '.join(GAMES)}")
    service, most = call.service, call.query["limit"]
    service.read_models.catch_up()
    rows = service.ratings.leaderboard(fold(game), call.query.get("cursor"), most + 1)
    page, more = paging.cut("leaderboard", rows, most, lambda row: (row[1].rating, row[1].player))
    names = service.players.names([standing.player for _, standing in page])
    return Page([_leader(rank, standing, names.get(standing.player, ERASED_NAME)) for rank, standing in page], more)


@routes("GET", "/v1/players/<uuid:player_id>/ratings", access="anyone", query=HistoryQuery(), answer=Page[RatedGame])
def get_rating_history(call: Call, player_id: UUID) -> Page[RatedGame]:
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


def _leader(rank: int, standing: Standing, name: str) -> Leader:
    mu, sigma = _rounded(standing)
    return Leader(rank, standing.player, name, standing.rating, mu, sigma, standing.games, standing.wins)


def _rated(step: Step, *, named: bool) -> RatedGame:
    after, table = step.after, step.table_id if named else None
    return RatedGame(
        after.game, table, stamp(step.at), step.rank, len(step.players), after.rating, step.change, *_rounded(after)
    )


def _rounded(standing: Standing) -> tuple[float, float]:
    return round(standing.mu, 3), round(standing.sigma, 3)
