"""Checks a tournament's download: its signature, its rounds, each table's record, and the standings that follow.

`docs/record-format.md` defines the checks. The input is parsed JSON from an untrusted source.
"""

import uuid
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from domain.audit import Audited, NoRecord, Report
from domain.audit.json_values import exact, fields_of, shown
from domain.audit.order import unknown_rules
from domain.audit.signatures import is_signature
from domain.table.entries import KeptSeat
from domain.tournament.aggregate import Pairing, Round, Tournament, table_id
from domain.tournament.record import TOURNAMENT_FORMAT, StatedTable, Statement, stated_table, statement_bytes
from domain.tournament.sizes import MOST_PLAYERS, MOST_ROUNDS, rounds_for
from domain.tournament.standings import DAMAGED, Outcome, Placing, standings

TournamentCheckName = Literal["signature", "rounds", "records", "standings"]

_UNSIGNED = ("format", "name", "names", "records", "signature")
_SHARED_TERMS = ("game", "rules", "options", "clock", "rated", "visibility")


class TournamentCheck(Struct, frozen=True):
    """A check that could not be made because another failed is not `ok`, and has no `faults`."""

    name: TournamentCheckName
    ok: bool
    faults: tuple[str, ...]


class TournamentReport(Struct, frozen=True):
    """Only an `ok` report has `standings`. `damaged` lists the tables that the server says it could not read."""

    ok: bool
    checks: tuple[TournamentCheck, ...]
    tournament: str
    key: str
    standings: tuple[Placing, ...]
    damaged: tuple[str, ...]
    tables: tuple[Report, ...]


def is_tournament(saved: object) -> bool:
    stated = fields_of(saved).get("format")
    return isinstance(stated, str) and stated.startswith("kifu-tournament/")


def read_statement(saved: object) -> Statement:
    """Returns the signed part of a download, not yet checked, or raises `NoRecord`."""
    fields = fields_of(saved)
    if (stated := fields.get("format")) != TOURNAMENT_FORMAT:
        raise NoRecord(f"This version of Kifu does not know the format {shown(stated)}. It reads {TOURNAMENT_FORMAT}.")
    try:
        statement = msgspec.convert(_signed_part(fields), Statement)
        statement_bytes(statement)
        uuid.UUID(statement.tournament)
    except (msgspec.ValidationError, ValueError) as error:
        raise NoRecord(f"This is no whole record of a tournament: {shown(str(error))}.") from None
    if not isinstance(fields.get("records"), list):
        raise NoRecord("This is no whole record of a tournament: it has no list of records.")
    if why := unknown_rules({"game": statement.terms.game, "rules": statement.terms.rules}):
        raise NoRecord(why)
    return statement


def audit_tournament(
    saved: object, audit: Callable[[object], Audited], keys: Collection[str] | None = None
) -> TournamentReport:
    """Runs every check, or raises `NoRecord`. `audit` checks one table's record, and `keys` are the trusted ones."""
    statement, fields = read_statement(saved), fields_of(saved)
    records = fields["records"]
    assert isinstance(records, list)
    tables = _TableCheck(statement, audit)
    faults: dict[TournamentCheckName, list[str] | None] = {
        "signature": list(_signature_faults(fields, statement, keys)),
        "rounds": list(_round_faults(statement)),
        "records": list(tables.faults(records)),
        "standings": None,
    }
    if not (faults["rounds"] or faults["records"]):
        faults["standings"] = list(_standings_faults(statement, tables.outcomes))
    checks = tuple(TournamentCheck(name, found == [], tuple(found or ())) for name, found in faults.items())
    ok = all(check.ok for check in checks)
    damaged = tuple(table.id for paired in statement.rounds for table in paired.tables if table.hash is None)
    proven = statement.standings if ok else ()
    return TournamentReport(ok, checks, statement.tournament, statement.key, proven, damaged, tuple(tables.reports))


def _signed_part(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if name not in _UNSIGNED}


def _signature_faults(
    fields: Mapping[str, object], statement: Statement, keys: Collection[str] | None
) -> Iterator[str]:
    as_signed = exact(statement) == exact(_signed_part(fields))
    if not (as_signed and is_signature(str(fields.get("signature")), statement.key, statement_bytes(statement))):
        yield "The players, rounds, byes, walkovers, rulings or standings are not those that the key signed."
    if keys is not None and statement.key not in keys:
        yield f"It is signed by the key {shown(statement.key)}, which is not one of those trusted."


def _round_faults(statement: Statement) -> Iterator[str]:
    players, seats, played = statement.players, statement.terms.seats, len(statement.rounds)
    if not 2 <= seats <= len({one.player for one in players}) == len(players) <= MOST_PLAYERS or played > MOST_ROUNDS:
        yield "No tournament has these players, seats and rounds."
        return

    def taking_part(number: int) -> list[str]:
        return sorted(one.player for one in players if one.withdrawn_after is None or one.withdrawn_after >= number)

    planned = rounds_for(statement.terms, len(players))
    ran_out = statement.terms.format == "swiss" and 0 < played < planned and len(taking_part(played + 1)) < seats
    if played != planned and not ran_out:
        yield f"It has {played} rounds, and had to have {planned}."
    had: Counter[str] = Counter()
    for number, paired in enumerate(statement.rounds, 1):
        seated = [player for table in paired.tables for player in table.players]
        if sorted([*seated, *paired.byes]) != taking_part(number):
            yield f"Round {number} does not give each player exactly one seat or one bye."
        elif len(paired.byes) >= seats or any(len(table.players) != seats for table in paired.tables):
            yield f"Round {number} does not fill as many tables of {seats} as it can."
        elif any(had[player] > had[other] for player in paired.byes for other in seated):
            yield f"Round {number} gives a bye to a player who has had more than another."
        for place, table in enumerate(paired.tables, 1):
            if table.id != table_id(statement.tournament, number, place):
                yield f"Table {place} of round {number} does not have the id that follows from the tournament's."
        had.update(paired.byes)


class _TableCheck:
    """Audits each record, holds it against what is stated about its table, and collects the outcomes."""

    def __init__(self, statement: Statement, audit: Callable[[object], Audited]) -> None:
        self.outcomes: dict[str, Outcome] = {}
        self.reports: list[Report] = []
        self._statement, self._audit = statement, audit

    def faults(self, records: Sequence[object]) -> Iterator[str]:
        unused = Counter(shown(fields_of(record).get("table")) for record in records)
        by_table = {shown(fields_of(record).get("table")): record for record in records}
        for number, paired in enumerate(self._statement.rounds, 1):
            for stated in paired.tables:
                name = shown(stated.id)
                if stated == StatedTable(stated.id, stated.players):
                    self.outcomes[stated.id] = DAMAGED
                    continue
                unused[name] -= 1
                if fault := self._fault(stated, number, by_table[name]) if name in by_table else "is missing.":
                    yield f"The record of table {name}, in round {number}, {fault}"
        yield from (f"A record of table {name} is there twice, or is not one that was signed." for name in +unused)

    def _fault(self, stated: StatedTable, number: int, record: object) -> str | None:
        try:
            audited = self._audit(record)
        except NoRecord as why:
            return f"cannot be read. {why}"
        report, table, statement = audited.report, audited.table, self._statement
        self.reports.append(report)
        if report.faults:
            return f"fails its {report.faults[0].name} check at entry {report.faults[0].n}. {report.faults[0].detail}"
        if not report.ok or table is None or table.result is None:
            return "is not of a finished game."
        opened = table.opened
        if (opened.tournament, opened.key) != (statement.tournament, statement.key):
            return "is not this tournament's, or is signed by another key."
        if any(exact(getattr(opened, term)) != exact(getattr(statement.terms, term)) for term in _SHARED_TERMS):
            return "is of a game on other terms than the tournament's."
        if opened.seats != tuple(map(KeptSeat, stated.players)):
            return "has other players than those who were paired."
        found, self.outcomes[stated.id] = stated_table(
            Pairing(stated.id, number, stated.players), table, report.rulings
        )
        for field, what in (("hash", "entries"), ("ruling", "rulings"), ("walkovers", "walkovers")):
            if getattr(found, field) != getattr(stated, field):
                return f"has other {what} than those that were signed for the tournament."
        return None


def _standings_faults(statement: Statement, outcomes: Mapping[str, Outcome]) -> Iterator[str]:
    rounds = tuple(Round(tuple(table.players for table in one.tables), one.byes) for one in statement.rounds)
    played = Tournament(
        statement.tournament, statement.organiser, statement.terms, 0, entrants=statement.players, rounds=rounds
    )
    due = standings(played, outcomes)
    if len(due) != len(statement.standings):
        yield f"The standings have {len(statement.standings)} lines, for {len(due)} players."
    for line, (stated, right) in enumerate(zip(statement.standings, due, strict=False), 1):
        if stated != right:
            yield f"Line {line} of the standings is {shown(stated)}, and the records give {shown(right)}."
            return
