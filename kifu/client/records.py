"""The records of finished games: fetching, verifying and saving them."""

import json
import shlex
from collections.abc import Collection, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, cast

import msgspec

from domain.audit import NoRecord, Report, SentJoin, audit
from domain.audit.bot_moves import WhichBots
from domain.audit.json_values import fields_of
from kifu.client.answers import Record
from kifu.client.connection import log, segment, time_text
from kifu.client.errors import ClientError, NotVerified
from kifu.client.rows import MoveRow, move_rows
from kifu.client.session import Named, Session


class Records(Session):
    def record(self, table: Named) -> Record:
        """Returns the whole log of a table that is over, with every secret."""
        table = segment(table)
        record = self._connection.get(f"/tables/{table}/record")
        if fields_of(record).get("table") != table:
            raise ClientError(f"The server sent something else than the record of table {table}.")
        return cast(Record, record)

    def records(
        self, *, game: str | None = None, since: datetime | str | None = None, until: datetime | str | None = None
    ) -> Iterator[Record]:
        """Yields the record of each of this player's tables that is over. The times are those at which tables ended.

        A table that the server cannot load is left out, with a warning.
        """
        query = {"game": game, "since": time_text(since), "until": time_text(until)}
        # Each is parsed only when it is reached, since a parsed record takes many times the memory.
        for raw in self._connection.send("GET", "/me/records", query=query, repeatable=True, shape=list[msgspec.Raw]):
            if "entries" in (item := msgspec.json.decode(raw)):
                yield item
            else:
                log.warning("Table %r is left out of the records: %r.", item.get("table"), item.get("code"))

    def move_rows(
        self, *, game: str | None = None, since: datetime | str | None = None, until: datetime | str | None = None
    ) -> list[MoveRow]:
        """Returns a row for each move, by any seat, in this player's finished games."""
        return move_rows(self.records(game=game, since=since, until=until))

    def verify(self, table: Named, *, bots: WhichBots = "quick", mine: Collection[str] = ()) -> Report:
        """Audits a table that is over, here, against the pinned keys and this player's own key, joins and receipts.

        It raises `NotVerified` if a check fails. `mine` are the player's keys on other devices, and `bots="all"` also
        runs the strong bots again.
        """
        table = segment(table)
        record, joins = self.record(table), self._sent_joins(table)
        keys = [*self._own_keys(record), *(key.strip().lower() for key in mine)]
        try:
            report = audit(record, self.receipts(table), self.pinned_keys(), mine=keys, joins=joins, bots=bots)
        except NoRecord as why:
            raise ClientError(f"Table {table} cannot be verified here. {why}") from None
        if not report.ok:
            raise NotVerified(report)
        for join in report.proof.deal.missing_joins:
            log.warning("Table %s lacks your join with the seed %s, which may be a refused deal.", table, join.seed)
        return report

    def save_record(self, table: Named, path: str | Path) -> str:
        """Writes a table's record, and its receipts beside it, and returns the `kifu verify` command that proves it."""
        table, path = segment(table), Path(path)
        record, command = self.record(table), ["kifu", "verify", str(path)]
        path.write_text(json.dumps(record), encoding="ascii")
        if receipts := self.receipts(table):
            beside = path.with_name(f"{path.name.removesuffix('.json')}.receipt")
            beside.write_text(json.dumps({"receipts": receipts}), encoding="ascii")
            command += ["--receipt", str(beside)]
        seeds = [join.seed for join in self._sent_joins(table)]
        for flag, values in {"--key": self.pinned_keys(), "--mine": self._own_keys(record), "--seed": seeds}.items():
            command += [word for value in values for word in (flag, value)]
        return shlex.join([*command, "--bots", "all"])

    def server_audit(self, table: Named) -> dict[str, Any]:
        """Returns the server's audit of its own table. `verify` is the one that takes nothing on trust."""
        return cast(dict[str, Any], self._connection.get(f"/tables/{segment(table)}/audit"))

    def explanation(self, table: Named, n: int) -> dict[str, Any]:
        """Returns who made entry `n` of a table that is over, and what they could see and play."""
        return cast(dict[str, Any], self._connection.get(f"/tables/{segment(table)}/entries/{n:d}/explanation"))

    def _sent_joins(self, table: str) -> list[SentJoin]:
        joins = self.store.joins(self._owner(), table)
        return [SentJoin(j["seat"], j["seed"], j["signed"]["signature"], j["signed"]["seen"]) for j in joins]

    def _own_keys(self, record: Record) -> list[str]:
        """Returns this player's key if the record seats them, so that all that their seat did must be signed by it."""
        if not self.token:
            return []
        seated: dict[str, object] = {}
        entries = record.get("entries")
        for entry in map(fields_of, entries if isinstance(entries, list) else []):
            if entry.get("type") in ("joined", "left", "declined", "assigned"):
                seated[repr(entry.get("seat"))] = entry.get("player")
        return [self.key] if self.player in seated.values() else []
