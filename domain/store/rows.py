"""A table's rows as the database holds them, read without trusting that any of them is as it was written."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TypeVar, get_args

import msgspec
from eventsourcing.persistence import StoredEvent
from msgspec.structs import replace

from domain.audit import CHECKS, Check, NoRecord, Report, audit, audit_stored
from domain.audit.hashes import check_commitment, check_hashes
from domain.audit.json_values import bytes_of, fields_of, shown
from domain.audit.report import Findings
from domain.games import GAMES, VERSIONS
from domain.receipts import RECORD_FORMAT, Receipt
from domain.store.events import TABLE_TOPIC, Row, read_row
from domain.store.unreadable import DamagedTable, ReplayFailed, RulesNotInstalled, UnreadableTable
from domain.table.aggregate import Status
from domain.table.entries import Visibility
from domain.table.metadata import TableMetadata

Read = TypeVar("Read")
Sign = Callable[[str, int, str], Receipt | None]
"""The receipt for a public key, an entry's number and its hash, or None if the key is not the server's."""


@dataclass(frozen=True, repr=False)
class StoredTable:
    id: str
    events: Sequence[StoredEvent]
    """In the order of their version column."""

    def checked(self) -> Report:
        """Runs the checks that need no key of the server's, even on a running table. The report can hold secrets."""
        return self._with_columns(audit_stored(self.id, self._server_seed, self.entries))

    def audited(self, sign: Sign) -> Report:
        """Runs every check on the record that these rows make. Strong bots are not run again."""
        record = {"format": RECORD_FORMAT, "table": self.id, "server_seed": self._server_seed, "entries": self.entries}
        try:
            return self._with_columns(audit(record | {"seal": self._seal(sign)}))
        except NoRecord:
            report = self.checked()
            made = {check.name: check for check in report.checks}
            return replace(report, checks=tuple(made.get(unmade.name, unmade) for unmade in Findings().checks(CHECKS)))

    def why_unreadable(self) -> UnreadableTable:
        """Tells tampering from a missing game and from a bug, by the hashes, which can be checked with no rules."""
        return self.missing_rules() or (
            ReplayFailed(f"Table {self.id} is as it was stored, but cannot be replayed.")
            if self._is_intact()
            else DamagedTable(f"Table {self.id} cannot be replayed. Run `kifu admin audit`.")
        )

    def missing_rules(self) -> RulesNotInstalled | None:
        """Returns the error if the first entry is as it was written, and names rules that are not installed."""
        first = StoredTable(self.id, self.events[:1])
        row = first._rows[0] if self.events else None
        if row and (row.game, row.rules) not in VERSIONS and first._is_intact():
            return RulesNotInstalled(row.game, row.rules)
        return None

    def hash_faults(self) -> list[Check]:
        """Returns the faults that can be found without the game's rules."""
        findings = Findings()
        if seed := check_commitment(self._server_seed, self._opened, findings):
            check_hashes(seed, self.entries, findings)
        found = [check for check in findings.checks(["commitment", "chain"]) if check.completed and not check.ok]
        return found or list(islice(self._column_faults(), 1))

    def _is_intact(self) -> bool:
        return self._opened.get("table") == self.id and not self.hash_faults()

    def metadata(self) -> TableMetadata:
        """Returns what the rows still say of the table. In doubt, it is private and still running."""
        opened, seats = self._opened, self._seats()
        game = next((game for game in GAMES if game == opened.get("game")), None)
        visibility = opened.get("visibility")
        private = visibility == "private" or visibility not in get_args(Visibility)
        tournament = named if isinstance(named := opened.get("tournament"), str) else None
        host = None if tournament else opened.get("creator")
        members = frozenset(member for member in (host, *seats, *self._invited()) if isinstance(member, str))
        return TableMetadata(self.id, game, self._status(), len(self.events), private, members, seats, tournament)

    @cached_property
    def _rows(self) -> list[Row | None]:
        return [_unless_unreadable(read_row, event.state) for event in self.events]

    @cached_property
    def entries(self) -> list[object]:
        return [row and _unless_unreadable(msgspec.json.decode, bytes(row.entry)) for row in self._rows]

    @property
    def _opened(self) -> Mapping[str, object]:
        return fields_of(self.entries[0] if self.events else None)

    @property
    def _server_seed(self) -> str:
        return self._rows[0].server_seed if self.events and self._rows[0] else ""

    def _seal(self, sign: Sign) -> object:
        last = fields_of(self.entries[-1] if self.events else None)
        key, n, entry_hash = self._opened.get("key"), last.get("n"), last.get("hash")
        if bytes_of(key, 32) and type(n) is int and bytes_of(entry_hash, 32):
            return msgspec.to_builtins(sign(str(key), n, str(entry_hash)))
        return None

    def _status(self) -> Status:
        kinds = [fields_of(entry).get("type") for entry in self.entries]
        kinds += [str(event.topic).removeprefix(TABLE_TOPIC) for event in self.events[-1:]]
        return "finished" if "finished" in kinds else "cancelled" if "cancelled" in kinds else "playing"

    def _seats(self) -> tuple[str | None, ...]:
        listed = self._opened.get("seats")
        seats: dict[int, str | None] = dict.fromkeys(range(len(listed) if isinstance(listed, list) else 0))
        for entry in self.entries:
            match entry:
                case {"type": "joined", "seat": int(seat), "player": str(player)}:
                    seats[seat] = player
                case {"type": "left" | "declined" | "assigned", "seat": int(seat)}:
                    seats[seat] = None
        return tuple(seats[seat] for seat in sorted(seats))

    def _invited(self) -> list[object]:
        listed = self._opened.get("seats")
        assignments = dict(enumerate(listed if isinstance(listed, list) else ()))
        for entry in self.entries:
            match entry:
                case {"type": "left" | "declined" | "assigned", "seat": int(seat)}:
                    assignments[seat] = fields_of(entry).get("to")
        return [fields_of(assignment).get("player") for assignment in assignments.values()]

    def _with_columns(self, report: Report) -> Report:
        """Adds to the `chain` check any change to what a row holds beside its entry, which no hash covers."""
        fault = next(self._column_faults(), None)
        chain = next(check for check in report.checks if check.name == "chain")
        if fault is None or (chain.n is not None and chain.n <= (fault.n or 0)):
            return report
        checks = tuple(fault if check is chain else check for check in report.checks)
        return report.failing(checks)

    def _column_faults(self) -> Iterator[Check]:
        for n, (event, row, entry) in enumerate(zip(self.events, self._rows, self.entries, strict=True), 1):
            if row is None:
                continue
            for column, stored, expected in (
                ("version", event.originator_version, n),
                ("topic", event.topic, f"{TABLE_TOPIC}{fields_of(entry).get('type')}"),
                ("game", row.game, self._opened.get("game")),
                ("rules version", row.rules, self._opened.get("rules")),
                ("server seed", row.server_seed if n > 1 else "", ""),
            ):
                if stored != expected:
                    detail = f"The {column} that is stored beside this entry was changed."
                    yield Check("chain", False, n, detail, shown(stored), shown(expected))


def _unless_unreadable(read: Callable[[bytes], Read], stored: bytes | None) -> Read | None:
    try:
        return read(stored or b"")
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
