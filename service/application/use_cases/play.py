"""Moving and resigning."""

from dataclasses import dataclass

from domain.receipts import Receipt
from domain.refusals import Forbidden
from domain.store.application import Tables
from domain.store.unreadable import UnreadableTable
from kifu import Viewer
from projections.views.table import View
from service.application.access import TableAccess
from service.application.accounts.callers import Bearer
from service.application.presenter import Presenter


@dataclass(frozen=True)
class PlayService:
    tables: Tables
    access: TableAccess
    presenter: Presenter

    def move(
        self, caller: Bearer, table_id: str, decision: int, action: object, signed: object = None
    ) -> tuple[Receipt, bytes]:
        """Stores a move, and returns its receipt and the JSON of the caller's new view."""
        try:
            table, moved = self.tables.move(table_id, caller.player, decision, action, signed)
        except (Forbidden, UnreadableTable):
            # Only these can be raised before the caller is known to have a seat, and so to be allowed to see the table.
            self.access.table(caller, table_id)
            raise
        return self.presenter.move_receipt(table, moved), self.presenter.encoded_view(table, Viewer(moved.seat), caller)

    def resign(self, caller: Bearer, table_id: str, signed: object = None) -> View:
        self.access.table(caller, table_id)
        return self.presenter.own_view(self.tables.resign(table_id, caller.player, signed), caller)
