"""Finds who is told of a ruling. It reads the list of tables, which also holds those that can no longer be loaded."""

import msgspec
import sqlalchemy as sa

from projections.read_models.listings import listings
from projections.views.summary import Summary
from workers.notices.notices import About


def seated(db: sa.Connection, table_id: str) -> dict[str, About]:
    """Returns each seated player's table and seat, by their id."""
    stored = db.scalar(sa.select(listings.c.summary).where(listings.c.table_id == table_id))
    if stored is None:
        return {}
    table = msgspec.json.decode(stored, type=Summary)
    return {
        seat.player: About(table_id, table.game, seat.player, seat.seat)
        for seat in table.seats
        if seat.player and seat.kind == "player"
    }
