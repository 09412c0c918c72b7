"""An entry as an `eventsourcing` event, and the row that stores it."""

from functools import cache
from typing import Any

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import Mapper, MapperDeserialisationError, StoredEvent
from eventsourcing.utils import TopicError
from msgspec import Raw, Struct

from domain.games import VERSIONS
from domain.table.aggregate import Table, evolve, opening
from domain.table.draft import Draft
from domain.table.entries import AnyEntry, Opened, entry_type
from kifu import AnyGame
from kifu.values import type_name

# A topic is this and the entry's `type`, so no class can be renamed out from under a stored event.
TABLE_TOPIC = "table."
# What reading or applying a row can raise, once the row was changed.
UNREADABLE = (
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    RecursionError,
    TopicError,
    MapperDeserialisationError,
)


class TableEvent(Struct, frozen=True):
    originator_id: str
    originator_version: int
    game: AnyGame
    entry: AnyEntry
    server_seed: bytes = b""
    """In the opening event only, and outside its entry."""
    parent: str = ""
    """In the first event of a write only: the hash of the stored entry that it chains from. It is not stored."""

    def mutate(self, table: Table | None) -> Table:
        if table is None and isinstance(self.entry, Opened):
            return opening(self.entry, self.server_seed)
        if table is None or table.n + 1 != self.originator_version:
            raise LookupError(f"Table {self.originator_id} lacks the entry before {self.originator_version}.")
        return evolve(table, self.entry)


def events_of(draft: Draft) -> list[TableEvent]:
    table, first = draft.table, draft.entries[0]
    server_seed = table.server_seed if isinstance(first, Opened) else b""
    return [
        TableEvent(table.id, first.n, table.game, first, server_seed, draft.parent),
        *(TableEvent(table.id, entry.n, table.game, entry) for entry in draft.entries[1:]),
    ]


def has_hash(row: StoredEvent, entry_hash: str) -> bool:
    """Whether the row holds the entry with this hash. No entry holds another's, so the row need not be decoded."""
    return isinstance(row.state, bytes) and entry_hash.encode() in row.state


class Row(Struct, frozen=True, omit_defaults=True):
    """The JSON in a stored event's `state`. It names its rules, so that it can be read by itself."""

    game: str
    rules: int
    entry: Raw
    server_seed: str = ""


read_row = msgspec.json.Decoder(Row).decode


class EventMapper(Mapper[str]):
    """Stores a table's events as rows. The events of other aggregates take the library's own form."""

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        if not isinstance(domain_event, TableEvent):
            return super().to_stored_event(domain_event)
        game, entry = domain_event.game, domain_event.entry
        row = Row(game.id, game.version, Raw(msgspec.json.encode(entry)), domain_event.server_seed.hex())
        topic = TABLE_TOPIC + type_name(type(entry))
        return StoredEvent(domain_event.originator_id, domain_event.originator_version, topic, msgspec.json.encode(row))

    def to_domain_event(self, stored_event: StoredEvent) -> DomainEventProtocol[str]:
        if not stored_event.topic.startswith(TABLE_TOPIC):
            return super().to_domain_event(stored_event)
        row = read_row(stored_event.state)
        game = VERSIONS[row.game, row.rules]
        entry, seed = _decoder(game).decode(row.entry), bytes.fromhex(row.server_seed)
        return TableEvent(str(stored_event.originator_id), stored_event.originator_version, game, entry, seed)


@cache
def _decoder(game: AnyGame) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(entry_type(game))
