"""A table's whole log, secrets included, as the file that anyone can verify."""

from collections.abc import Mapping, Sequence

from domain.receipts import RECORD_FORMAT, Receipt, Record
from domain.refusals import Conflict
from domain.table.aggregate import Table
from domain.table.entries import AnyEntry
from projections.views.table import seat_names


def must_be_over(table: Table) -> None:
    if not table.over:
        raise Conflict("table_not_over", "The record holds every secret, so it is given out when the table is over.")


def record(table: Table, entries: Sequence[AnyEntry], names: Mapping[str, str], seal: Receipt) -> Record:
    """Only for a table that is over."""
    return Record(RECORD_FORMAT, table.id, table.server_seed.hex(), seat_names(table, names), tuple(entries), seal)
