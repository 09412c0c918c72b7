"""Writes a finished tournament's download: every table's record, and then a signed statement of what they add up to."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import asdict

from domain.canonical import ascii_json, stamp
from domain.receipts import Record
from domain.refusals import NotFound
from domain.store.application import Tables
from domain.store.unreadable import UnreadableTable
from domain.table.aggregate import Table
from domain.tournament.aggregate import Pairing, Tournament
from domain.tournament.record import (
    TOURNAMENT_FORMAT,
    StatedRound,
    StatedTable,
    Statement,
    stated_table,
    statement_bytes,
)
from domain.tournament.standings import DAMAGED, Outcome, standings
from service.application.accounts.players import Players
from service.application.keys import Keyring
from service.application.presenter import Presenter


class TournamentRecord(Statement, frozen=True):
    """`signature` is over all but `format`, `name`, `names` and `records`. The rounds hold each record's last hash."""

    format: str
    name: str
    names: dict[str, str]
    records: tuple[Record, ...]
    signature: str


@dataclass(frozen=True)
class TournamentDownload:
    tables: Tables
    presenter: Presenter
    players: Players
    keys: Keyring

    def chunks(self, state: Tournament, name: str) -> Iterator[bytes]:
        """Yields a `TournamentRecord`'s JSON a table at a time, so that it is never all in memory.

        The statement is made from the very records that were sent, so a ruling made meanwhile cannot set them at odds.
        """
        head = {"format": TOURNAMENT_FORMAT, "name": name, "names": self.players.names(state.members)}
        yield ascii_json(head)[:-1] + b',"records":['
        stated: list[list[StatedTable]] = [[] for _ in state.rounds]
        outcomes: dict[str, Outcome] = {}
        separator = b"\n"
        for pairing in state.pairings():
            table, outcomes[pairing.table] = StatedTable(pairing.table, pairing.players), DAMAGED
            if found := self._finished(pairing):
                table, outcomes[pairing.table] = stated_table(pairing, found[0], found[1].rulings)
                yield separator + ascii_json(found[1])
                separator = b",\n"
            stated[pairing.round - 1].append(table)
        rounds = tuple(StatedRound(tuple(tables), one.byes) for tables, one in zip(stated, state.rounds, strict=True))
        at, placings = stamp(self.tables.now()), tuple(standings(state, outcomes))
        statement = Statement(state.id, at, state.organiser, state.terms, state.entrants, rounds, placings, state.key)
        signature = self.keys.signer(state.key).signature(statement_bytes(statement))
        yield b"],\n" + ascii_json(asdict(statement) | {"signature": signature})[1:] + b"\n"

    def _finished(self, pairing: Pairing) -> tuple[Table, Record] | None:
        try:
            table = self.tables.get(pairing.table)
            return (table, self.presenter.record(table)) if table.result else None
        except (UnreadableTable, NotFound):
            return None
