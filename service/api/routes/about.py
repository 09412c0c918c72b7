"""The service itself: its games, its keys, its description and its health."""

from typing import Any, Literal, get_args

from flask import Response
from marshmallow import Schema, fields, validate
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from domain.games import GAMES
from domain.refusals import Busy
from domain.table.entries import Level
from kifu import AnyGame
from kifu.forms import Name, Whole, schema_of
from service.api import paging
from service.api.endpoint import RequestContext, Routes
from service.api.paging import Page
from service.application.keys import PublicKey
from service.monitoring.gauges import Scrape

routes = Routes("Service")


class GamesQuery(Schema):
    limit = paging.limit()
    cursor = paging.Cursor("games")


class KeysQuery(Schema):
    limit = paging.limit()
    cursor = paging.Cursor("keys")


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


class Health(Struct, frozen=True):
    ok: bool


@routes("GET", "/v1/games", access="anyone", query=GamesQuery(), answer=Page[GameOffered])
def list_games(call: RequestContext) -> Page[GameOffered]:
    """The games, each with its seat counts and options."""
    return paging.numbered("games", [_offered(game) for game in GAMES.values()], call.query)


@routes("GET", "/v1/keys", access="anyone", query=KeysQuery(), answer=Page[PublicKey])
def list_keys(call: RequestContext) -> Page[PublicKey]:
    """Every public key that this server has signed with, oldest first."""
    return paging.numbered("keys", call.service.keys.listed(), call.query)


@routes("GET", "/openapi.yaml", access="anyone", answer=dict[str, Any], media_type="application/yaml")
def get_description(call: RequestContext) -> Response:
    """This description."""
    from service.api.description import openapi_yaml

    return Response(openapi_yaml(), content_type="application/yaml")


@routes("GET", "/healthz", access="anyone", answer=Health)
def get_health(call: RequestContext) -> Health:
    """Whether this process is alive."""
    return Health(ok=True)


@routes("GET", "/readyz", access="anyone", answer=Health)
def get_readiness(call: RequestContext) -> Health:
    """Whether this process can take a move.

    503 while it is shutting down, or cannot read or write its database. It does not need the broker.
    """
    if call.service.subscriptions.closed:
        raise Busy("This server is shutting down.")
    call.service.read_models.log_end()
    # It writes the heartbeat, unless that has just been done.
    call.service.heartbeat.uptime()
    return Health(ok=True)


@routes("GET", "/metrics", access="anyone", answer=str, media_type="text/plain")
def get_metrics(call: RequestContext) -> Response:
    """Metrics, for Prometheus."""
    return Response(generate_latest(Scrape(call.service)), content_type=CONTENT_TYPE_LATEST)


def _offered(game: AnyGame) -> GameOffered:
    options = {name: _option(field) for name, field in schema_of(game.options).fields.items()}
    bots = [level for level in get_args(Level) if level in game.parts.bot_levels]
    return GameOffered(game.id, game.title, game.version, list(game.seat_counts), options, bots, bool(game.parts.web))


def _option(field: fields.Field[Any]) -> OptionOffered:
    default, description = field.load_default, field.metadata.get("description", "")
    match field:
        case Name(names=choices) | Whole(validators=[validate.OneOf(choices=choices)]):
            return OptionOffered("choice", default, None, None, list(choices), description)
        case Whole(validators=[validate.Range() as span]):
            return OptionOffered("integer", default, span.min, span.max, None, description)
        case _:
            return OptionOffered("boolean", default, None, None, None, description)
