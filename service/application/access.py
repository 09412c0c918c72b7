"""Who may look at a table, and through whose eyes."""

from uuid import UUID

from domain.refusals import Forbidden, Malformed, NotFound
from domain.store.rows import TableMetadata, metadata_of
from domain.store.unreadable import UnreadableTable
from domain.table.aggregate import Table
from kifu.viewer import ALL, Viewer
from service.api.endpoint import RequestContext


def visible_table(call: RequestContext, table_id: UUID) -> Table:
    return visible(call, past_table(call, table_id, None))


def past_table(call: RequestContext, table_id: UUID, n: int | None) -> Table:
    """The table after entry `n`. Why it cannot be loaded is told only to a caller who may see it."""
    try:
        return call.service.tables.get(str(table_id), n)
    except UnreadableTable:
        visible_metadata(call, table_id)
        raise


def visible(call: RequestContext, table: Table) -> Table:
    if table.opened.visibility != "private" or may_see(call, metadata_of(table)):
        return table
    raise NotFound("table")


def visible_metadata(call: RequestContext, table_id: UUID) -> TableMetadata:
    """For what must work even when the table's rows are damaged."""
    if may_see(call, table := call.service.auditor.metadata(str(table_id))):
        return table
    raise NotFound("table")


def may_see(call: RequestContext, table: TableMetadata) -> bool:
    """To anyone else, a private table is no different from one that does not exist."""
    if not table.private or call.caller in table.members:
        return True
    return table.over and call.service.players.is_operator(call.caller)


def viewer(call: RequestContext, table: Table, then: Table | None = None) -> Viewer:
    """The caller's own eyes, or those that `seat` asks for. `then` is the earlier position that is looked at."""
    asked, own = call.query.get("seat"), table.seat_of(call.caller)
    if isinstance(asked, int) and asked >= len(table.seats):
        raise Malformed({"seat": [f"This table has seats 0 to {len(table.seats) - 1}."]})
    if asked is not None and table.over:
        return ALL if asked == "all" else Viewer(asked)
    if asked not in (None, own):
        raise Forbidden("forbidden", "Until the table is over, you can look only through your own seat.")
    return Viewer((then or table).seat_of(call.caller))
