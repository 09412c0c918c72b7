"""Opening a table, and taking, giving up and assigning its seats."""

from uuid import UUID

from marshmallow import Schema, fields, validate

from domain.table.entries import LONGEST_SEED
from projections.views.table import JoinedView, View
from service.api.bodies.table import NewTable
from service.api.endpoint import RequestContext, Routes
from service.api.fields import described, number, printable, retry_key
from service.api.signed import signed
from service.application.table_request import SEAT_KINDS, TableRequest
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


class Assignment(Schema):
    seat = fields.String(required=True, metadata=described(f"One of {SEAT_KINDS}."))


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
    """Leave a waiting table, or decline its invitation.

    A seat that was kept for you stays closed until the table's creator assigns it.
    """
    return seating.leave(request.bearer, str(table_id))


@routes("PUT", "/v1/tables/<uuid:table_id>/seats/<int:seat>", scope="play", body=Assignment(), response=View)
def assign_seat(request: RequestContext, seating: SeatingService, table_id: UUID, seat: int) -> View:
    """Change whom a seat is for, at a waiting table that you opened.

    Whoever else had the seat is removed. The game starts if every seat is then taken.
    """
    return seating.assign(request.bearer, str(table_id), seat, request.body["seat"])


@routes("DELETE", "/v1/tables/<uuid:table_id>", scope="play", response=View)
def cancel_table(request: RequestContext, seating: SeatingService, table_id: UUID) -> View:
    """Cancel a waiting table that you opened."""
    return seating.cancel(request.bearer, str(table_id))


@routes("POST", "/v1/tables/<uuid:table_id>/rematch", scope="play", response=View, status=201)
def open_rematch(request: RequestContext, seating: SeatingService, table_id: UUID) -> View:
    """Open a rematch of a finished game.

    Everyone who asks gets the same new table, on the same terms, with a seat kept for each player. Take yours as usual.
    Once that table is declined, cancelled or finished, the next request opens another.
    """
    return seating.rematch(request.bearer, str(table_id))


@routes("GET", "/v1/tables/<uuid:table_id>/rematch", scope="play", response=View)
def get_rematch(request: RequestContext, seating: SeatingService, table_id: UUID) -> View:
    """The rematch of a finished game that is on offer or being played, if there is one."""
    return seating.offered_rematch(request.bearer, str(table_id))
