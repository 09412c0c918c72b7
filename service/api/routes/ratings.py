"""Leaderboards, and how each player's rating came about."""

from uuid import UUID

from marshmallow import Schema
from msgspec import Struct

from domain.canonical import stamp
from kifu.forms import fold
from projections.read_models.ratings import BoardPlace, Standing, Step
from projections.views.table import Time
from service.api import paging
from service.api.endpoint import RequestContext, Routes
from service.api.fields import InstalledGame
from service.api.paging import Page, PageQuery, Pager
from service.application.use_cases.ratings import Ranked, RatingService

routes = Routes("Ratings")

_PROVISIONAL = "provisional:"
"""Prefixed to the player's id in a leaderboard's cursor, once the list has reached the provisional players."""


class HistoryQuery(Schema):
    game = InstalledGame()
    limit = paging.limit()
    cursor = paging.CursorField()


class Leader(Struct, frozen=True):
    """`mu` is the estimate of skill and `sigma` its uncertainty. Equal ratings share a rank.

    A player is `provisional`, and ranks after all who are not, until they have played three different people.
    `bot` marks the account of a program.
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
    bot: bool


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


@routes("GET", "/v1/games/<string:game>/leaderboard", access="anyone", query=PageQuery(), response=Page[Leader])
def get_leaderboard(request: RequestContext, ratings: RatingService, game: str) -> Page[Leader]:
    """A game's rated players, best first, with the provisional ones last."""
    pager = Pager("leaderboard", request.query)
    rows = ratings.leaderboard(fold(game), _board_place(*pager.after) if pager.after else None, pager.to_fetch)
    page = pager.page(rows, lambda row: _cursor_place(row.standing))
    return Page([_leader(row) for row in page.items], page.next)


@routes("GET", "/v1/players/<uuid:player_id>/ratings", access="anyone", query=HistoryQuery(), response=Page[RatedGame])
def get_rating_history(request: RequestContext, ratings: RatingService, player_id: UUID) -> Page[RatedGame]:
    """A player's rated games, newest first, each with the rating that it left."""
    pager = Pager("ratings", request.query)
    before = pager.after[0] if pager.after else None
    steps = ratings.history(request.caller, str(player_id), request.query.get("game"), before, pager.to_fetch)
    page = pager.page(steps, lambda step: (step.after.position, ""))
    return Page([_rated(step) for step in page.items], page.next)


def _cursor_place(standing: Standing) -> tuple[int, str]:
    return standing.rating, (_PROVISIONAL if standing.provisional else "") + standing.player


def _board_place(rating: int, player: str) -> BoardPlace:
    return BoardPlace(player.startswith(_PROVISIONAL), rating, player.removeprefix(_PROVISIONAL))


def _leader(row: Ranked) -> Leader:
    rank, name, bot, standing = row
    mu, sigma = _rounded(standing)
    return Leader(
        rank,
        standing.player,
        name,
        standing.rating,
        mu,
        sigma,
        standing.games,
        standing.wins,
        standing.provisional,
        bot,
    )


def _rated(step: Step) -> RatedGame:
    after, table = step.after, step.table_id
    return RatedGame(
        after.game, table, stamp(step.at), step.rank, len(step.players), after.rating, step.change, *_rounded(after)
    )


def _rounded(standing: Standing) -> tuple[float, float]:
    return round(standing.mu, 3), round(standing.sigma, 3)
