"""Opening, entering, starting, reading and downloading tournaments."""

from typing import get_args
from uuid import UUID

from flask import Response
from marshmallow import Schema, fields

from domain.canonical import millis
from domain.table.aggregate import Status
from domain.table.clocks import LONGEST_VACATION
from domain.table.entries import Visibility
from domain.tournament.aggregate import Format
from domain.tournament.sizes import MOST_PLAYERS, MOST_ROUNDS
from kifu.forms import Flag, Name
from projections.views.tournament import TournamentSummary, TournamentView
from service.api import paging
from service.api.bodies.acts import tournament_name_field
from service.api.bodies.table import NewClock
from service.api.downloads import as_costly_reads, json_download
from service.api.endpoint import RequestContext, Routes
from service.api.fields import InstalledGame, described, number, retry_key
from service.api.paging import Page, Pager
from service.application.tournaments.download import TournamentRecord
from service.application.tournaments.request import TournamentRequest
from service.application.use_cases.tournaments import TournamentService

routes = Routes("Tournaments")

_ONE = "/v1/tournaments/<uuid:tournament_id>"


class NewTournamentClock(NewClock):
    vacation = number("Days that each seat may take off at each table.", 0, LONGEST_VACATION, load_default=0)


class NewTournament(Schema):
    name = tournament_name_field()
    game = InstalledGame(required=True)
    format = Name(
        get_args(Format),
        load_default="league",
        metadata=described("`league` opens every round at once. `swiss` pairs a round once the last is over."),
    )
    seats = number("The seats at each table. The default is the fewest that the game allows.", 2, MOST_PLAYERS)
    rounds = number("The default follows from the number of players at the start.", 1, MOST_ROUNDS)
    options = fields.Dict()
    clock = fields.Nested(NewTournamentClock)
    rated = Flag(load_default=False, metadata=described("Each game counts towards ratings, unless it has a walkover."))
    visibility = Name(get_args(Visibility), load_default="unlisted")


class TournamentsQuery(Schema):
    status = Name(get_args(Status))
    game = InstalledGame()
    limit = paging.limit()
    cursor = paging.CursorField()


@routes(
    "POST",
    "/v1/tournaments",
    scope="play",
    body=NewTournament(),
    response=TournamentView,
    status=201,
    headers=retry_key("tournament"),
)
def open_tournament(request: RequestContext, tournaments: TournamentService) -> TournamentView:
    """Open a tournament, as its organiser.

    To play in it, enter it as anyone else does.
    """
    return tournaments.open(request.bearer, TournamentRequest(**request.body), request.retry_key)


@routes("GET", "/v1/tournaments", access="anyone", query=TournamentsQuery(), response=Page[TournamentSummary])
def list_tournaments(request: RequestContext, tournaments: TournamentService) -> Page[TournamentSummary]:
    """The public tournaments, newest first."""
    return _page(request, tournaments, own=False)


@routes("GET", "/v1/me/tournaments", scope="play", query=TournamentsQuery(), response=Page[TournamentSummary])
def list_my_tournaments(request: RequestContext, tournaments: TournamentService) -> Page[TournamentSummary]:
    """The tournaments that the caller organises or has entered, newest first."""
    return _page(request, tournaments, own=True)


@routes("GET", _ONE, access="anyone", response=TournamentView)
def get_tournament(request: RequestContext, tournaments: TournamentService, tournament_id: UUID) -> TournamentView:
    """A tournament, with its tables, byes and standings."""
    return tournaments.get(request.caller, str(tournament_id))


@routes("DELETE", _ONE, scope="play", response=TournamentView)
def cancel_tournament(request: RequestContext, tournaments: TournamentService, tournament_id: UUID) -> TournamentView:
    """Cancel a tournament that you organise, before its start."""
    return tournaments.cancel(request.bearer, str(tournament_id))


@routes("POST", f"{_ONE}/players", scope="play", response=TournamentView)
def enter_tournament(request: RequestContext, tournaments: TournamentService, tournament_id: UUID) -> TournamentView:
    """Enter a tournament, before its start.

    Repeating it changes nothing. Whoever has the id of a private tournament may enter it, and can then see it.
    """
    return tournaments.enter(request.bearer, str(tournament_id))


@routes("DELETE", f"{_ONE}/players/me", scope="play", response=TournamentView)
def withdraw_from_tournament(
    request: RequestContext, tournaments: TournamentService, tournament_id: UUID
) -> TournamentView:
    """Withdraw from a tournament.

    After the start this is final. Your seats at waiting tables become walkovers, and you are paired no more. Your
    running games go on, and your points stay.
    """
    return tournaments.withdraw(request.bearer, str(tournament_id))


@routes("DELETE", f"{_ONE}/players/<uuid:player_id>", scope="play", response=TournamentView)
def remove_from_tournament(
    request: RequestContext, tournaments: TournamentService, tournament_id: UUID, player_id: UUID
) -> TournamentView:
    """Remove a player from a tournament that you organise, before its start. They cannot enter it again."""
    return tournaments.remove(request.bearer, str(tournament_id), str(player_id))


@routes("POST", f"{_ONE}/start", scope="play", response=TournamentView)
def start_tournament(request: RequestContext, tournaments: TournamentService, tournament_id: UUID) -> TournamentView:
    """Start a tournament that you organise, which opens its first tables.

    Repeating it changes nothing.
    """
    return tournaments.start(request.bearer, str(tournament_id))


@routes("GET", f"{_ONE}/record", access="anyone", response=TournamentRecord)
def get_tournament_record(request: RequestContext, tournaments: TournamentService, tournament_id: UUID) -> Response:
    """The record of every table of a finished tournament, with its signed byes, walkovers, rulings and standings."""
    chunks = tournaments.download(request.caller, str(tournament_id), request.subscriber)
    return json_download(f"kifu-tournament-{tournament_id}", as_costly_reads(chunks))


def _page(request: RequestContext, tournaments: TournamentService, *, own: bool) -> Page[TournamentSummary]:
    query, pager = request.query, Pager("my-tournaments" if own else "tournaments", request.query)
    rows = tournaments.listed(
        request.caller, query.get("status"), query.get("game"), pager.after, pager.to_fetch, own=own
    )
    return pager.page(rows, lambda row: (millis(row.opened_at), row.id))
