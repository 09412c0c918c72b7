"""A table's whole log, secrets included, as the file that anyone can verify."""

from collections.abc import Mapping, Sequence

from domain.receipts import RECORD_FORMAT, Receipt, Record
from domain.table.aggregate import Table
from domain.table.entries import AnyEntry
from projections.views.table import seat_names


def record(table: Table, entries: Sequence[AnyEntry], names: Mapping[str, str], seal: Receipt) -> Record:
    """Builds the record. The caller must check that the table is over."""
    return Record(RECORD_FORMAT, table.id, table.server_seed.hex(), seat_names(table, names), tuple(entries), seal)
