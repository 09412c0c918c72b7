"""Opening a table, and taking and giving up its seats."""

from uuid import UUID

from marshmallow import Schema, fields, validate

from domain.table.entries import LONGEST_SEED
from projections.views.table import JoinedView, View
from service.api.endpoint import RequestContext, Routes
from service.api.fields import described, number, printable, retry_key
from service.api.new_table import NewTable
from service.api.signed import signed
from service.application.table_request import TableRequest
from service.application.use_cases.seating import SeatingService

routes = Routes("Tables")


class NewSeat(Schema):
    seat = number("The default is the seat kept for you, or else the first open one. A signed join must give it.")
    seed = fields.String(
        load_default="",
        validate=[validate.Length(max=LONGEST_SEED), printable],
        metadata=described(
            "Goes into the deal. Send a fresh random one: if you sit last, you can prove the deal fair."
        ),
    )
    signed = signed('{"type": "join", "player": ID, "seed": SEED}')


@routes("POST", "/v1/tables", scope="play", body=NewTable(), response=View, status=201, headers=retry_key("table"))
def open_table(request: RequestContext, seating: SeatingService) -> View:
    """Open a table.

    The game starts by itself when every seat is taken.
    """
    return seating.open(request.bearer, TableRequest(**request.body), request.retry_key)


@routes("POST", "/v1/tables/<uuid:table_id>/seats", scope="play", body=NewSeat(), response=JoinedView)
def take_seat(request: RequestContext, seating: SeatingService, table_id: UUID) -> JoinedView:
    """Take a seat.

    Repeating it changes nothing, so the first seed is the one that counts. `joined` is the receipt for that join.
    """
    body = request.body
    return seating.join(request.bearer, str(table_id), body.get("seat"), body["seed"], body.get("signed"))


@routes("DELETE", "/v1/tables/<uuid:table_id>/seats/me", scope="play", response=View)
def leave_seat(request: RequestContext, seating: SeatingService, table_id: UUID) -> View:
    """Leave a waiting table, or decline its invitation."""
    return seating.leave(request.bearer, str(table_id))


@routes("DELETE", "/v1/tables/<uuid:table_id>", scope="play", response=View)
def cancel_table(request: RequestContext, seating: SeatingService, table_id: UUID) -> View:
    """Cancel a waiting table that you opened."""
    return seating.cancel(request.bearer, str(table_id))


@routes("POST", "/v1/tables/<uuid:table_id>/rematch", scope="play", response=View, status=201)
def open_rematch(request: RequestContext, seating: SeatingService, table_id: UUID) -> View:
    """Open a rematch of a finished game.

    Everyone who asks gets the same new table, on the same terms, with a seat kept for each player. Take yours as usual.
    """
    return seating.rematch(request.bearer, str(table_id))
