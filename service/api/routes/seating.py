"""Opening a table, and taking and giving up its seats."""

from uuid import UUID

from marshmallow import Schema, fields, validate

from domain.table.aggregate import Table
from kifu import Viewer
from projections.views.table import View
from service.api.access import visible_table
from service.api.endpoint import RequestContext, Routes
from service.api.fields import described, number, printable, retry_key
from service.api.new_table import NewTable, terms_asked
from service.application import limits

routes = Routes("Tables")

LONGEST_SEED = 128


class NewSeat(Schema):
    seat = number("The default is the seat kept for you, or else the first open one.")
    seed = fields.String(
        load_default="",
        validate=[validate.Length(max=LONGEST_SEED), printable],
        metadata=described("Goes into the deal. Send a random one, and the server cannot have chosen your cards."),
    )


@routes("POST", "/v1/tables", scope="play", body=NewTable(), answer=View, status=201, headers=retry_key("table"))
def open_table(call: RequestContext) -> View:
    """Open a table.

    The game starts by itself when every seat is taken.
    """
    terms, sit = terms_asked(call.body, call.player, call.service.players)
    return own_view(call, call.service.seating.open(call.player, terms, sit=sit, retry_key=call.retry_key))


@routes("POST", "/v1/tables/<uuid:table_id>/seats", scope="play", body=NewSeat(), answer=View)
def take_seat(call: RequestContext, table_id: UUID) -> View:
    """Take a seat.

    Repeating it changes nothing, so the first seed is the one that counts.
    """
    table = visible_table(call, table_id)
    return own_view(call, call.service.seating.join(table, call.player, call.body.get("seat"), call.body["seed"]))


@routes("DELETE", "/v1/tables/<uuid:table_id>/seats/me", scope="play", answer=View)
def leave_seat(call: RequestContext, table_id: UUID) -> View:
    """Leave a waiting table, or decline its invitation."""
    table = visible_table(call, table_id)
    call.service.limits.spend(limits.SEAT_CHANGES, call.player)
    return own_view(call, call.service.tables.leave(table.id, call.player))


@routes("DELETE", "/v1/tables/<uuid:table_id>", scope="play", answer=View)
def cancel_table(call: RequestContext, table_id: UUID) -> View:
    """Cancel a waiting table that you opened."""
    return own_view(call, call.service.tables.cancel(visible_table(call, table_id).id, call.player))


@routes("POST", "/v1/tables/<uuid:table_id>/rematch", scope="play", answer=View, status=201)
def open_rematch(call: RequestContext, table_id: UUID) -> View:
    """Open a rematch of a finished game.

    Everyone who asks gets the same new table, on the same terms, with a seat kept for each player. Take yours as usual.
    """
    return own_view(call, call.service.seating.rematch(visible_table(call, table_id), call.player))


def own_view(call: RequestContext, table: Table) -> View:
    return call.service.presenter.view(table, Viewer(table.seat_of(call.caller)), call.caller)
