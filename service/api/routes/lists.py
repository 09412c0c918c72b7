"""Finding tables: the lobby, the inbox, and what changed."""

from collections.abc import Sequence
from typing import get_args

from marshmallow import Schema

from domain.refusals import Malformed
from domain.table.aggregate import Status
from kifu.forms import Name
from projections.read_models.listings import Filter, Listed, Order
from projections.views.summary import Summary
from service.api import paging
from service.api.endpoint import RequestContext, Routes
from service.api.fields import InstalledGame, described, wait
from service.api.paging import Page, Pager
from service.application.use_cases.lists import ListService

routes = Routes("Tables")


class LobbyQuery(Schema):
    status = Name(get_args(Status))
    game = InstalledGame()
    limit = paging.limit()
    cursor = paging.CursorField()


class MyTablesQuery(Schema):
    turn = Name(["mine"], metadata=described("Only the tables that wait for you, nearest deadline first."))
    status = Name(get_args(Status))
    game = InstalledGame()
    order = Name(
        get_args(Order), load_default="opened", metadata=described("`changed` goes by each table's last entry.")
    )
    wait = wait("for a table, if there is none")
    limit = paging.limit()
    cursor = paging.CursorField()


class ChangesQuery(Schema):
    wait = wait("for a change, if there is none")
    limit = paging.limit(paging.LONGEST_PAGE)
    cursor = paging.CursorField()


@routes("GET", "/v1/tables", access="anyone", query=LobbyQuery(), response=Page[Summary])
def list_lobby(request: RequestContext, lists: ListService) -> Page[Summary]:
    """The lobby: public tables, newest first."""
    query, pager = request.query, Pager("lobby", request.query)
    rows = lists.lobby(request.caller, query.get("status"), query.get("game"), pager.after, pager.to_fetch)
    return _page(pager, rows)


@routes("GET", "/v1/me/tables", runs_on="loop", scope="play", query=MyTablesQuery(), response=Page[Summary])
def list_my_tables(request: RequestContext, lists: ListService) -> Page[Summary]:
    """The caller's tables and invitations, newest first; or with `turn=mine`, the inbox."""
    query, status = request.query, request.query.get("status")
    only = Filter([status] if status else (), query.get("game"))
    if "turn" not in query:
        pager = Pager("mine" if query["order"] == "opened" else "mine-changed", query)
        return _page(pager, lists.own(request.bearer, only, query["order"], pager.after, pager.to_fetch, request.wait))
    pager = Pager("inbox", query)
    if status not in (None, "playing"):
        raise Malformed({"status": ["Only a table that is playing can wait for you."]})
    return _page(pager, lists.inbox(request.bearer, only, pager.after, pager.to_fetch, request.wait))


@routes("GET", "/v1/me/changes", runs_on="loop", scope="play", query=ChangesQuery(), response=Page[Summary])
def list_my_changes(request: RequestContext, lists: ListService) -> Page[Summary]:
    """Each of the caller's tables that changed since the cursor, once.

    With no cursor, all of them. `next` is never null, so one connection can follow any number of tables.
    """
    pager = Pager("changes", request.query)
    rows, place = lists.changes(request.bearer, pager.after, pager.limit, request.wait)
    return Page([row.summary for row in rows], pager.cursor(*place))


def _page(pager: Pager, rows: Sequence[Listed]) -> Page[Summary]:
    page = pager.page(rows, lambda row: row.place)
    return Page([row.summary for row in page.items], page.next)
