"""Chat among a table's seated players."""

from uuid import UUID

from marshmallow import Schema

from service.api import paging
from service.api.endpoint import RequestContext, Routes
from service.api.fields import FreeText, query_number, retry_key, wait
from service.api.paging import Page, Pager
from service.application.use_cases.chat import ChatLine, ChatService

routes = Routes("Chat")

LONGEST_LINE = 500


class NewChatLine(Schema):
    text = FreeText(LONGEST_LINE, required=True)


class ChatQuery(Schema):
    after = query_number("Give the lines after this one.", load_default=0)
    wait = wait("for a line, if there is none yet")
    limit = paging.limit(paging.LONGEST_PAGE)
    cursor = paging.CursorField()


@routes(
    "POST",
    "/v1/tables/<uuid:table_id>/chat",
    scope="play",
    body=NewChatLine(),
    response=ChatLine,
    status=201,
    headers=retry_key("line"),
)
def say(request: RequestContext, chat: ChatService, table_id: UUID) -> ChatLine:
    """Post a chat line to the table's players."""
    return chat.say(request.bearer, str(table_id), request.body["text"], request.retry_key)


@routes(
    "GET", "/v1/tables/<uuid:table_id>/chat", runs_on="loop", scope="play", query=ChatQuery(), response=Page[ChatLine]
)
def get_chat(request: RequestContext, chat: ChatService, table_id: UUID) -> Page[ChatLine]:
    """What the table's players have said, oldest first."""
    pager = Pager("chat", request.query)
    after = pager.key_after(request.query["after"])
    lines = chat.read(request.bearer, str(table_id), after, pager.to_fetch, request.wait)
    return pager.page(lines, lambda line: (line.n, ""))
