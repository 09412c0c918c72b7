"""Audits stored tables. An audit always reads the rows from the database, never from a cache."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import msgspec
import sqlalchemy as sa
from eventsourcing.persistence import StoredEvent

from domain.audit import Check, Report
from domain.audit.disputed_receipts import must_be_genuine, with_receipts
from domain.disputes import DISPUTES_PREFIX
from domain.receipts import Receipt
from domain.scheduling import offload
from domain.store.application import Tables
from domain.store.disputes import DisputeRepository
from domain.store.rows import StoredTable
from domain.store.tournaments import TournamentRepository
from domain.store.unreadable import DamagedTable, DamagedTournament, UnreadableTable
from domain.table.metadata import TableMetadata, metadata_of
from domain.tournament.aggregate import TOURNAMENT_PREFIX
from projections.read_models.listings import listings
from projections.read_models.tournaments import Tournaments, tournaments
from projections.sql import Sql
from service.application.keys import Keyring

_IDS_AT_ONCE = 200

# Rows are read directly, because the recorder fails on one that was set to NULL or to invalid text.
_log = sa.table("stored_events", *map(sa.column, ("originator_id", "originator_version", "topic", "state")))


class Auditor:
    def __init__(self, sql: Sql, tables: Tables, dispute_repository: DisputeRepository, keys: Keyring) -> None:
        self._sql = sql
        self._tables = tables
        self._dispute_repository = dispute_repository
        self._keys = keys

    def metadata(self, table_id: str) -> TableMetadata:
        try:
            return metadata_of(self._tables.get(table_id))
        except UnreadableTable:
            return offload(lambda: self._stored(table_id).metadata())

    def report(self, table: TableMetadata) -> Report | None:
        """Audits a table. Returns None until it is over, since a report can quote any secret."""
        return self.reports(table, [()])[0]

    def reports(self, table: TableMetadata, receipts: Sequence[Sequence[object]]) -> list[Report | None]:
        """Audits a table once, and returns its report with each of several sets of receipts."""
        if not (table.over and receipts):
            return [None for _ in receipts]
        stored = self._stored(table.id)
        if missing := stored.missing_rules():
            raise missing
        report = stored.audited(partial(self._seal, table.id))
        return [with_receipts(report, held, stored.entries) if held else report for held in receipts]

    def must_be_genuine(self, table_id: str, receipts: Sequence[object]) -> None:
        must_be_genuine(receipts, table_id, [own.key for own in self._keys.listed()] if receipts else ())

    def stored_ids(self) -> list[str]:
        """Lists the id of each aggregate in the log, and of each in the read models, whose rows may be lost."""
        listed = [TOURNAMENT_PREFIX + tournament for tournament in self._each(tournaments.c.id)]
        return sorted({*self._each(_log.c.originator_id), *self._each(listings.c.table_id), *listed})

    def _each(self, ids: sa.ColumnElement[Any]) -> Iterator[str]:
        """Yields a column's distinct values. It reads them in pages, to stay within PostgreSQL's statement timeout."""
        query, last = sa.select(ids).distinct().order_by(ids).limit(_IDS_AT_ONCE), ""
        while True:
            with self._sql.reading() as db:
                page = list(db.scalars(query.where(ids > last)))
            yield from map(str, page)
            if len(page) < _IDS_AT_ONCE:
                return
            last = page[-1]

    def faults(self, stored_id: str) -> Iterator[str]:
        """Describes each fault in a table, its disputes or a tournament, without quoting their contents.

        Raises `UnreadableTable` for a table whose hashes hold, but whose rules are missing or fail.
        """
        if stored_id.startswith(TOURNAMENT_PREFIX):
            if not self._is_whole_tournament(stored_id.removeprefix(TOURNAMENT_PREFIX)):
                yield "an event of this tournament is missing, unreadable or changed"
            return
        if stored_id.startswith(DISPUTES_PREFIX):
            try:
                self._dispute_repository.get(stored_id.removeprefix(DISPUTES_PREFIX))
            except DamagedTable:
                yield "a dispute or a ruling is missing, unreadable or changed"
            return
        # Read this before the rows, so that a move made between the two reads does not look like a lost row.
        seen = self._entries_seen(stored_id)
        table = self._stored(stored_id)
        faults = table.hash_faults() if table.events else []
        if table.events and not faults and len(table.events) >= seen:
            faults = self._rule_faults(table)
        yield from (f"the {fault.name} check fails at entry {fault.n}" for fault in faults)
        if len(table.events) < seen:
            yield f"{len(table.events)} of its {seen} rows are left"

    def _is_whole_tournament(self, tournament: str) -> bool:
        """Its events have no hashes, so they are held against what the read models made of them when they were new."""
        repository, seen = TournamentRepository(self._tables.events), Tournaments(self._sql).find(tournament)
        try:
            return bool(repository.find(tournament)) and (not seen or repository.find(tournament, seen.version) == seen)
        except DamagedTournament:
            return False

    def _rule_faults(self, table: StoredTable) -> list[Check]:
        if missing := table.missing_rules():
            raise missing
        try:
            return table.checked().faults
        except Exception as cause:
            raise table.why_unreadable() from cause

    def _entries_seen(self, table_id: str) -> int:
        with self._sql.reading() as db:
            summary = db.scalar(sa.select(listings.c.summary).where(listings.c.table_id == table_id))
        return int(msgspec.json.decode(summary)["n"]) if summary else 0

    def _stored(self, table_id: str) -> StoredTable:
        query = sa.select(_log.c.originator_version, _log.c.topic, sa.cast(_log.c.state, sa.LargeBinary))
        with self._sql.reading() as db:
            rows = db.execute(query.where(_log.c.originator_id == table_id).order_by(_log.c.originator_version))
            return StoredTable(table_id, [StoredEvent(table_id, *row) for row in rows])

    def _seal(self, table_id: str, key: str, n: int, entry_hash: str) -> Receipt | None:
        if all(key != own.key for own in self._keys.listed()):
            return None
        return self._keys.signer(key).receipt(table_id, n, entry_hash)
