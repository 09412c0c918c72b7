"""Finding tables: the lobby, the inbox, and what changed."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, post_load

from domain.games import GAMES
from domain.refusals import Malformed
from domain.table.aggregate import Status, Table
from kifu.forms import Name
from projections.read_models.listings import Listed
from projections.views.summary import Summary
from service.api import paging
from service.api.endpoint import RequestContext, Routes
from service.api.fields import described, wait
from service.api.long_polls import waited
from service.api.paging import Page
from service.application.changes import Changed

routes = Routes("Tables")


class LobbyQuery(Schema):
    status = Name(get_args(Status))
    game = Name(GAMES)
    limit = paging.limit()
    cursor = paging.Cursor("lobby")


class MyTablesQuery(Schema):
    turn = Name(["mine"], metadata=described("Only the tables that wait for you, nearest deadline first."))
    status = Name(get_args(Status))
    wait = wait("for a table, if there is none")
    limit = paging.limit()
    cursor = fields.String(metadata=paging.Cursor("mine").metadata)

    @post_load
    def _in_its_own_list(self, typed: dict[str, Any], **_: object) -> dict[str, Any]:
        """The inbox is in another order, so it has cursors of its own."""
        typed["list"] = "inbox" if "turn" in typed else "mine"
        if "cursor" in typed:
            try:
                typed["cursor"] = paging.Cursor(typed["list"]).deserialize(typed["cursor"])
            except ValidationError as error:
                raise ValidationError(error.messages, "cursor") from None
        return typed


class ChangesQuery(Schema):
    wait = wait("for a change, if there is none")
    limit = paging.limit(paging.LONGEST_PAGE)
    cursor = paging.Cursor("changes")


@routes("GET", "/v1/tables", access="anyone", query=LobbyQuery(), answer=Page[Summary])
def list_lobby(call: RequestContext) -> Page[Summary]:
    """The lobby: public tables, newest first."""
    query = call.query
    call.service.read_models.catch_up()
    rows = call.service.listings.lobby(query.get("status"), query.get("game"), query.get("cursor"), query["limit"] + 1)
    return _page(call, *paging.cut("lobby", rows, query["limit"], lambda row: row.place))


@routes("GET", "/v1/me/tables", scope="play", query=MyTablesQuery(), answer=Page[Summary])
def list_my_tables(call: RequestContext) -> Page[Summary]:
    """The caller's tables and invitations, newest first; or with `turn=mine`, the inbox."""
    listings, query = call.service.listings, call.query
    if "turn" in query and query.get("status", "playing") != "playing":
        raise Malformed({"status": ["Only a table that is playing can wait for you."]})
    if "turn" in query:
        rows = _once_any(call, lambda: listings.waiting_for(call.player, query.get("cursor"), query["limit"] + 1))
    else:
        rows = _once_any(
            call, lambda: listings.of(call.player, query.get("status"), query.get("cursor"), query["limit"] + 1)
        )
    return _page(call, *paging.cut(query["list"], rows, query["limit"], lambda row: row.place))


@routes("GET", "/v1/me/changes", scope="play", query=ChangesQuery(), answer=Page[Summary])
def list_my_changes(call: RequestContext) -> Page[Summary]:
    """Each of the caller's tables that changed since the cursor, once.

    With no cursor, all of them. `next` is never null, so one connection can follow any number of tables.
    """

    def look(written: Table | None) -> Changed:
        return call.service.changes.since(call.player, call.query.get("cursor"), call.query["limit"])

    changed = waited(call, call.player, look, lambda changed: bool(changed.tables))
    return _page(call, changed.tables, paging.cursor("changes", changed.next))


def _once_any(call: RequestContext, find: Callable[[], list[Listed]]) -> list[Listed]:
    def look(written: Table | None) -> list[Listed]:
        call.service.read_models.catch_up()
        return find()

    return waited(call, call.player, look, bool)


def _page(call: RequestContext, rows: Sequence[Listed], more: str | None) -> Page[Summary]:
    return Page(call.service.presenter.summaries([row.summary for row in rows], call.caller), more)
