"""Finds the records in what a command is given: a record's file, an export, a tournament's file, or an address."""

from msgspec import Struct
from msgspec.structs import replace

from domain.audit.json_values import fields_of, shown
from domain.audit.tournament import is_tournament
from service.cli.terminal.download import RecordAddress, ServerKeys, is_url
from service.cli.terminal.files import Unusable, read_json, receipts_in, title_of


class Source(Struct, frozen=True):
    """What should be a record, not yet checked. `item` is its place in an export, counted from 1."""

    path: str
    record: object
    item: int | None = None
    server_keys: ServerKeys | None = None

    @property
    def table(self) -> str:
        return table_of(self.record)

    @property
    def title(self) -> str:
        return title_of(self.path) + (f" (item {self.item}, table {self.table[:64]})" if self.item else "")


def table_of(plain: object) -> str:
    """Returns the table that a record or a receipt names."""
    table = fields_of(plain).get("table")
    return table if isinstance(table, str) else shown(table)


def read_sources(path: str, table: str | None = None, *, fetch_keys: bool = True, whole: bool = False) -> list[Source]:
    """Returns at least one source. With `table`, only those whose table's id begins so.

    A tournament's file gives a source for each of its records. With `whole` and no `table`, it is one source.
    """
    sources = _from_server(path, fetch_keys=fetch_keys) if is_url(path) else _from_file(path)
    if is_tournament(sources[0].record) and not (whole and table is None):
        sources = _records_of(sources[0])
    if table is not None:
        sources = [source for source in sources if source.table.startswith(table.strip().lower())]
    if not sources:
        raise Unusable(path, f"This has no table whose id begins with {shown(table)}.")
    return sources


def only(sources: list[Source]) -> Source:
    """Returns the one source, for a command that cannot take several."""
    if len(sources) > 1:
        why = f"This holds {len(sources)} tables. Choose one with --table, as in --table {sources[0].table[:64]}."
        raise Unusable(sources[0].path, why)
    return sources[0]


def _records_of(tournament: Source) -> list[Source]:
    records = fields_of(tournament.record).get("records")
    if not (isinstance(records, list) and records):
        raise Unusable(tournament.path, "This tournament's file holds no record.")
    return [replace(tournament, record=record, item=number) for number, record in enumerate(records, 1)]


def _from_server(url: str, *, fetch_keys: bool) -> list[Source]:
    address = RecordAddress(url)
    return [Source(url.strip(), address.record(), server_keys=address.keys() if fetch_keys else None)]


def _from_file(path: str) -> list[Source]:
    saved = read_json(path)
    if saved == []:
        raise Unusable(path, "This export is empty: none of its player's tables was over when it was made.")
    if isinstance(saved, list) and any("format" in fields_of(item) or is_unexported(item) for item in saved):
        return [Source(path, item, number) for number, item in enumerate(saved, 1)]
    if "format" not in fields_of(saved) and receipts_in(saved):
        raise Unusable(path, "This holds receipts, and no game record. Give it with --receipt, after the record.")
    return [Source(path, saved)]


def is_unexported(item: object) -> bool:
    """Whether this is an export's placeholder for a table that the server could not load."""
    return "format" not in fields_of(item) and {"table", "code"} <= fields_of(item).keys()
