"""Operators' acts on chat lines, players, tournaments' names and finished tables, and their log."""

from domain.canonical import millis
from service.api import paging
from service.api.bodies.acts import (
    LineAct,
    NewRestriction,
    PlayerAct,
    Renaming,
    TableAct,
    TournamentRenaming,
    player_field,
)
from service.api.endpoint import RequestContext, Routes
from service.api.paging import Page, PageQuery, Pager
from service.application.moderation.log import LoggedAct
from service.application.use_cases.moderation import ModerationService, RestrictedPlayer

routes = Routes("Moderation")


class LogQuery(PageQuery):
    player = player_field()


@routes("POST", "/v1/moderation/remove-line", body=LineAct(), status=204)
def remove_line(request: RequestContext, moderation: ModerationService) -> None:
    """For operators: hide a chat line from the table's players."""
    moderation.remove_line(request.bearer, str(request.body["table"]), request.body["line"], request.body["reason"])


@routes("POST", "/v1/moderation/mute", body=NewRestriction(), status=204)
def mute_player(request: RequestContext, moderation: ModerationService) -> None:
    """For operators: stop a player from chatting, changing their name and opening tournaments.

    They are shown the reason.
    """
    body = request.body
    moderation.restrict(request.bearer, body["player"], "muted", body["reason"], body.get("until"))


@routes("POST", "/v1/moderation/unmute", body=PlayerAct(), status=204)
def unmute_player(request: RequestContext, moderation: ModerationService) -> None:
    """For operators: lift a mute."""
    moderation.lift(request.bearer, request.body["player"], "muted", request.body["reason"])


@routes("POST", "/v1/moderation/suspend", body=NewRestriction(), status=204)
def suspend_player(request: RequestContext, moderation: ModerationService) -> None:
    """For operators: refuse all of a player's requests, and resign their games. They are shown the reason."""
    body = request.body
    moderation.restrict(request.bearer, body["player"], "suspended", body["reason"], body.get("until"))


@routes("POST", "/v1/moderation/unsuspend", body=PlayerAct(), status=204)
def unsuspend_player(request: RequestContext, moderation: ModerationService) -> None:
    """For operators: lift a suspension. The player's tokens work again."""
    moderation.lift(request.bearer, request.body["player"], "suspended", request.body["reason"])


@routes("POST", "/v1/moderation/rename", body=Renaming(), status=204)
def rename_player(request: RequestContext, moderation: ModerationService) -> None:
    """For operators: give a player another name. They cannot take the old one back while it is held."""
    moderation.rename(request.bearer, request.body["player"], request.body["name"], request.body["reason"])


@routes("POST", "/v1/moderation/rename-tournament", body=TournamentRenaming(), status=204)
def rename_tournament(request: RequestContext, moderation: ModerationService) -> None:
    """For operators: give a tournament another name. Its organiser cannot change it."""
    body = request.body
    moderation.rename_tournament(request.bearer, str(body["tournament"]), body["name"], body["reason"])


@routes("POST", "/v1/moderation/void", body=TableAct(), status=204)
def void_table(request: RequestContext, moderation: ModerationService) -> None:
    """For operators: rule that a finished game has no result. It needs no dispute, and its players see the reason."""
    moderation.void(request.bearer, str(request.body["table"]), request.body["reason"])


@routes("GET", "/v1/moderation/restrictions", query=PageQuery(), response=Page[RestrictedPlayer])
def list_restrictions(request: RequestContext, moderation: ModerationService) -> Page[RestrictedPlayer]:
    """For operators: the mutes and suspensions in force, oldest first."""
    pager = Pager("restrictions", request.query)
    later = [one for one in moderation.restricted(request.bearer) if _place(one) > (pager.after or (0, ""))]
    return pager.page(sorted(later, key=_place), _place)


@routes("GET", "/v1/moderation/log", query=LogQuery(), response=Page[LoggedAct])
def get_moderation_log(request: RequestContext, moderation: ModerationService) -> Page[LoggedAct]:
    """For operators: who did what and why, newest first."""
    pager = Pager("moderation", request.query)
    before = pager.after[0] if pager.after else None
    acts = moderation.logged(request.bearer, request.query.get("player"), before, pager.to_fetch)
    return pager.page(acts, lambda act: (act.n, ""))


def _place(restriction: RestrictedPlayer) -> paging.Place:
    return millis(restriction.at), f"{restriction.player}:{restriction.kind}"
