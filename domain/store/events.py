"""A table's entries as `eventsourcing` events, and the rows that store those and other aggregates' events."""

from functools import cache
from typing import Any, get_args

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import Mapper, StoredEvent
from msgspec import Raw, Struct
from msgspec.structs import asdict

from domain.canonical import millis, stamp
from domain.disputes import DISPUTES_PREFIX, AnyDisputeEvent, DisputeEvent
from domain.games import VERSIONS
from domain.table.aggregate import Table
from domain.table.draft import Draft
from domain.table.entries import AnyEntry, Opened, entry_type
from domain.table.evolve import evolve, opening
from domain.tournament.aggregate import TOURNAMENT_PREFIX, AnyTournamentEvent, TournamentEvent
from kifu import AnyGame
from kifu.values import type_name

# A topic is this and the entry's `type`, so no class can be renamed out from under a stored event.
TABLE_TOPIC = "table."
# What reading or applying a row can raise, once the row was changed.
UNREADABLE = (LookupError, ValueError, TypeError, AttributeError, RecursionError)

_DISPUTE_EVENTS: dict[str, type[DisputeEvent]] = {type_name(kind): kind for kind in get_args(AnyDisputeEvent)}
_TOURNAMENT_EVENTS: dict[str, type[TournamentEvent]] = {type_name(kind): kind for kind in get_args(AnyTournamentEvent)}


class TableEvent(Struct, frozen=True):
    originator_id: str
    originator_version: int
    game: AnyGame
    entry: AnyEntry
    server_seed: bytes = b""
    """In the opening event only, and outside its entry."""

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
        TableEvent(table.id, first.n, table.game, first, server_seed),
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
    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        if isinstance(domain_event, DisputeEvent):
            return _dispute_row(domain_event)
        if isinstance(domain_event, TournamentEvent):
            return _tournament_row(domain_event)
        assert isinstance(domain_event, TableEvent)
        game, entry = domain_event.game, domain_event.entry
        row = Row(game.id, game.version, Raw(msgspec.json.encode(entry)), domain_event.server_seed.hex())
        topic = TABLE_TOPIC + type_name(type(entry))
        return StoredEvent(domain_event.originator_id, domain_event.originator_version, topic, msgspec.json.encode(row))

    def to_domain_event(self, stored_event: StoredEvent) -> DomainEventProtocol[str]:
        if stored_event.topic in _TOURNAMENT_EVENTS:
            return _tournament_event(stored_event)
        if not stored_event.topic.startswith(TABLE_TOPIC):
            return _dispute_event(stored_event)
        row = read_row(stored_event.state)
        game = VERSIONS[row.game, row.rules]
        entry, seed = _decoder(game).decode(row.entry), bytes.fromhex(row.server_seed)
        return TableEvent(str(stored_event.originator_id), stored_event.originator_version, game, entry, seed)


def _dispute_row(event: DisputeEvent) -> StoredEvent:
    """The row has the library's own JSON form, in which a time is `{"_type_": "datetime_iso", "_data_": TIME}`."""
    own = {name: getattr(event, name) for name in event.__struct_fields__ if name not in DisputeEvent.__struct_fields__}
    state = {"timestamp": {"_type_": "datetime_iso", "_data_": stamp(event.at)}, **own}
    topic = type_name(type(event))
    return StoredEvent(event.originator_id, event.originator_version, topic, msgspec.json.encode(state))


def _dispute_event(row: StoredEvent) -> DisputeEvent:
    state = msgspec.json.decode(row.state)
    table, at = str(row.originator_id).removeprefix(DISPUTES_PREFIX), millis(state["timestamp"]["_data_"])
    common = {"table": table, "originator_version": row.originator_version, "at": at}
    return msgspec.convert(state | common, _DISPUTE_EVENTS[row.topic])


def _tournament_row(event: TournamentEvent) -> StoredEvent:
    state = {name: value for name, value in asdict(event).items() if name not in ("tournament", "originator_version")}
    return StoredEvent(
        event.originator_id, event.originator_version, type_name(type(event)), msgspec.json.encode(state)
    )


def _tournament_event(row: StoredEvent) -> TournamentEvent:
    tournament = str(row.originator_id).removeprefix(TOURNAMENT_PREFIX)
    columns = {"tournament": tournament, "originator_version": row.originator_version}
    return msgspec.convert(msgspec.json.decode(row.state) | columns, _TOURNAMENT_EVENTS[row.topic])


@cache
def _decoder(game: AnyGame) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(entry_type(game))
