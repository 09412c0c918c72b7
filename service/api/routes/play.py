"""Moving and resigning."""

from uuid import UUID

from marshmallow import Schema, fields
from msgspec import Struct

from domain.receipts import Receipt
from domain.refusals import Forbidden
from domain.store.unreadable import UnreadableTable
from projections.views.table import View
from service.api.access import visible_table
from service.api.endpoint import RequestContext, Routes
from service.api.fields import number
from service.api.routes.seating import own_view

routes = Routes("Play")


class NewMove(Schema):
    decision = number("The `id` of the view's `decision`.", required=True)
    # Its game's own schema reads it, once the table is loaded.
    action = fields.Raw(required=True)


class MoveMade(Struct, frozen=True):
    receipt: Receipt
    view: View


@routes("POST", "/v1/tables/<uuid:table_id>/moves", scope="play", body=NewMove(), answer=MoveMade)
def make_move(call: RequestContext, table_id: UUID) -> MoveMade:
    """Make a move.

    The answer comes once the move is on disk. Sending the same move again, however much later, stores nothing and gives
    the first receipt.
    """
    try:
        table, moved = call.service.tables.move(str(table_id), call.player, call.body["decision"], call.body["action"])
    except (Forbidden, UnreadableTable):
        # Only these can come before the caller is known to have a seat, and so to see the table.
        visible_table(call, table_id)
        raise
    return MoveMade(call.service.presenter.move_receipt(table, moved), own_view(call, table))


@routes("POST", "/v1/tables/<uuid:table_id>/resign", scope="play", answer=View)
def resign(call: RequestContext, table_id: UUID) -> View:
    """Resign.

    You rank below all who stay, and a bot plays your seat on if they can finish.
    """
    return own_view(call, call.service.tables.resign(visible_table(call, table_id).id, call.player))
