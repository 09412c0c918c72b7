"""The service itself: its games, its keys, its description and its health."""

from typing import Any, Literal, get_args

from flask import Response
from marshmallow import fields, validate
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from domain.games import GAMES
from domain.lengths.estimate import Length
from domain.table.entries import Level
from kifu import AnyGame
from kifu.forms import Name, Whole, schema_of
from service.api.description import Description
from service.api.endpoint import RequestContext, Routes
from service.api.game_length import LengthQuery, length_asked
from service.api.paces import Paces, paces_of
from service.api.paging import Page, PageQuery, Pager
from service.application.keys import PublicKey
from service.application.use_cases.status import StatusService
from service.monitoring.gauges import Scrape

routes = Routes("Service")


class OptionOffered(Struct, frozen=True):
    """`default` is null where it depends on the number of seats. Only an integer has bounds."""

    type: Literal["integer", "boolean", "choice"]
    default: int | bool | str | None
    minimum: int | None
    maximum: int | None
    choices: list[str | int] | None
    description: str


class GameOffered(Struct, frozen=True):
    """`seats` lists every number of seats that the game takes. `rules` is the version that new tables play.

    `bots` lists the levels of bot that can take a seat. `web` says whether the game has its own browser drawing.
    """

    id: str
    title: str
    rules: int
    seats: list[int]
    options: dict[str, OptionOffered]
    bots: list[Level]
    web: bool
    paces: Paces


class Health(Struct, frozen=True):
    ok: bool


@routes("GET", "/v1/games", access="anyone", query=PageQuery(), response=Page[GameOffered])
def list_games(request: RequestContext) -> Page[GameOffered]:
    """The games, each with its seat counts and options."""
    return Pager("games", request.query).page_by_index([_offered(game) for game in GAMES.values()])


@routes("GET", "/v1/length", runs_on="costly", access="anyone", query=LengthQuery(), response=Length)
def get_game_length(request: RequestContext) -> Length:
    """How long a game would take, live and over days.

    It is estimated from seeded games between the game's basic bots, or random ones if it has none.
    """
    return length_asked(request.query)


@routes("GET", "/v1/keys", access="anyone", query=PageQuery(), response=Page[PublicKey])
def list_keys(request: RequestContext, status: StatusService) -> Page[PublicKey]:
    """Every public key that this server has signed with, oldest first."""
    return Pager("keys", request.query).page_by_index(status.public_keys())


@routes("GET", "/openapi.yaml", access="anyone", response=dict[str, Any], media_type="application/yaml")
def get_description(request: RequestContext, description: Description) -> Response:
    """This description."""
    return Response(description.yaml(), content_type="application/yaml")


@routes("GET", "/healthz", runs_on="loop", access="anyone", response=Health)
def get_health(request: RequestContext) -> Health:
    """Whether this process is alive."""
    return Health(ok=True)


@routes("GET", "/readyz", access="anyone", response=Health)
def get_readiness(request: RequestContext, status: StatusService) -> Health:
    """Whether this process can take a move.

    503 while it is shutting down, or cannot read or write its database. It does not need the broker.
    """
    status.must_be_ready()
    return Health(ok=True)


@routes("GET", "/metrics", access="anyone", response=str, media_type="text/plain")
def get_metrics(request: RequestContext, scrape: Scrape) -> Response:
    """Metrics, for Prometheus."""
    return Response(generate_latest(scrape), content_type=CONTENT_TYPE_LATEST)


def _offered(game: AnyGame) -> GameOffered:
    options = {name: _option(field) for name, field in schema_of(game.options).fields.items()}
    bots = [level for level in get_args(Level) if level in game.parts.bot_levels]
    seats, web = list(game.seat_counts), bool(game.parts.web)
    return GameOffered(game.id, game.title, game.version, seats, options, bots, web, paces_of(game))


def _option(field: fields.Field[Any]) -> OptionOffered:
    default, description = field.load_default, field.metadata.get("description", "")
    match field:
        case Name(names=choices) | Whole(validators=[validate.OneOf(choices=choices)]):
            return OptionOffered("choice", default, None, None, list(choices), description)
        case Whole(validators=[validate.Range() as span]):
            return OptionOffered("integer", default, span.min, span.max, None, description)
        case _:
            return OptionOffered("boolean", default, None, None, None, description)
