"""Deleting an account."""

from contextlib import suppress

from domain.application import Tables
from domain.refusals import Conflict
from domain.replay import DamagedTable
from projections.read_models.listings import UNFINISHED
from service.bootstrap import Service


def delete_account(service: Service, player: str) -> None:
    """The games go first, so that a request that fails half way can be sent again."""
    service.read_models.catch_up()
    for table_id in service.listings.ids(player, UNFINISHED):
        with suppress(DamagedTable):
            _withdraw(service.tables, table_id, player)
    service.players.erase(player)


def _withdraw(tables: Tables, table_id: str, player: str) -> None:
    # Each conflict means that the table moved on meanwhile: it started, or it ended.
    with suppress(Conflict):
        creator = tables.get(table_id).opened.creator
        (tables.cancel if player == creator else tables.leave)(table_id, player)
    with suppress(Conflict):
        if tables.get(table_id).seat_of(player) is not None:
            tables.resign(table_id, player)
