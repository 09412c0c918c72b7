"""Moving and resigning."""

from typing import cast
from uuid import UUID

from marshmallow import Schema, fields
from msgspec import Raw, Struct

from domain.receipts import Receipt
from projections.views.table import View
from service.api.endpoint import RequestContext, Routes
from service.api.fields import number
from service.api.signed import signed
from service.application.use_cases.play import PlayService

routes = Routes("Play")


class NewMove(Schema):
    decision = number("The `id` of the view's `decision`.", required=True)
    # The game's own schema validates this, once the table is loaded.
    action = fields.Raw(required=True)
    signed = signed('{"type": "move", "decision": ID, "action": ACTION}')


class Resignation(Schema):
    signed = signed('{"type": "resign"}')


class MoveMade(Struct, frozen=True):
    receipt: Receipt
    view: View


@routes("POST", "/v1/tables/<uuid:table_id>/moves", runs_on="loop", scope="play", body=NewMove(), response=MoveMade)
def make_move(request: RequestContext, play: PlayService, table_id: UUID) -> MoveMade:
    """Make a move.

    The response comes once the move is on disk. Sending the same move again, however much later, stores nothing and
    gives the first receipt.
    """
    body = request.body
    receipt, view = play.move(request.bearer, str(table_id), body["decision"], body["action"], body.get("signed"))
    return MoveMade(receipt, cast("View", Raw(view)))


@routes("POST", "/v1/tables/<uuid:table_id>/resign", scope="play", body=Resignation(), response=View)
def resign(request: RequestContext, play: PlayService, table_id: UUID) -> View:
    """Resign.

    You rank below all who stay. If the game can go on without you, a bot plays your seat.
    """
    return play.resign(request.bearer, str(table_id), request.body.get("signed"))
