"""Chat among a table's seated players."""

from collections.abc import Sequence
from uuid import UUID

from marshmallow import Schema
from msgspec import Struct

from domain.canonical import stamp
from domain.table.aggregate import Table
from domain.table.play import seat_of
from projections.views.table import ERASED_NAME, Time
from service.api import paging
from service.api.access import visible_table
from service.api.endpoint import RequestContext, Routes
from service.api.fields import Words, query_number, retry_key, wait
from service.api.long_polls import waited
from service.api.paging import Page
from service.application.chat import Line, chat_topic

routes = Routes("Chat")

LONGEST_LINE = 500


class NewChatLine(Schema):
    text = Words(LONGEST_LINE, required=True)


class ChatQuery(Schema):
    after = query_number("Give the lines after this one.", load_default=0)
    wait = wait("for a line, if there is none yet")
    limit = paging.limit(paging.LONGEST_PAGE)
    cursor = paging.Cursor("chat")


class ChatLine(Struct, frozen=True):
    """`n` counts a table's lines, and has nothing to do with its entries."""

    n: int
    at: Time
    player: str
    name: str
    text: str


@routes(
    "POST",
    "/v1/tables/<uuid:table_id>/chat",
    scope="play",
    body=NewChatLine(),
    answer=ChatLine,
    status=201,
    headers=retry_key("line"),
)
def say(call: RequestContext, table_id: UUID) -> ChatLine:
    """Say something to the table's players."""
    service, table = call.service, _seated_at(call, table_id)
    line = service.chat.say(table.id, call.player, call.body["text"], call.retry_key)
    service.subscriptions.publish([chat_topic(table.id)])
    service.database.signal(chat_topic(table.id))
    return _named(call, [line])[0]


@routes("GET", "/v1/tables/<uuid:table_id>/chat", scope="play", query=ChatQuery(), answer=Page[ChatLine])
def get_chat(call: RequestContext, table_id: UUID) -> Page[ChatLine]:
    """What the table's players have said, oldest first."""
    query = call.query
    after = query["cursor"][0] if query.get("cursor") else query["after"]

    def look(written: Table | None) -> list[Line]:
        return call.service.chat.since(_seated_at(call, table_id).id, after, query["limit"] + 1)

    lines = waited(call, chat_topic(str(table_id)), look, bool)
    page, more = paging.cut("chat", lines, query["limit"], lambda line: (line.n, ""))
    return Page(_named(call, page), more)


def _seated_at(call: RequestContext, table_id: UUID) -> Table:
    table = visible_table(call, table_id)
    seat_of(table, call.player)
    return table


def _named(call: RequestContext, lines: Sequence[Line]) -> list[ChatLine]:
    names = call.service.players.names({line.player for line in lines})
    return [
        ChatLine(line.n, stamp(line.at), line.player, names.get(line.player, ERASED_NAME), line.text) for line in lines
    ]
