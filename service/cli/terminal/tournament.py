"""Audits a tournament's download against the user's receipts and keys, and prints the report."""

from collections.abc import Iterator

from msgspec import Struct
from rich.console import Console

from domain.audit import Audited, NoRecord, audited
from domain.audit.histories import SealedHistory
from domain.audit.json_values import fields_of
from domain.audit.tournament import TournamentReport, audit_tournament, read_statement
from domain.games import VERSIONS
from domain.tournament.record import Statement
from service.cli.terminal.files import Unusable
from service.cli.terminal.records import AuditOptions
from service.cli.terminal.sources import Source, table_of
from service.cli.terminal.text import counted, moment, print_sections, say

_LONGEST_NAME = 80
_PASSED = {
    "signature": "The key signed these players, rounds, byes, walkovers, rulings and standings.",
    "rounds": "Each round gave each player one seat or one bye, and the byes were fairly shared.",
    "records": "Each table's record is there, is the one that was signed, and passes every check.",
    "standings": "The points, tie-breaks and ranks are those that the records and byes give.",
}


class TournamentFile(Struct, frozen=True):
    source: Source
    options: AuditOptions
    statement: Statement
    report: TournamentReport
    histories: list[SealedHistory | None]


def audit_tournament_file(source: Source, options: AuditOptions) -> TournamentFile:
    """Audits each record with its own table's receipts, and with the user's keys if one of them signed a join there."""
    histories: list[SealedHistory | None] = []

    def audit(record: object) -> Audited:
        receipts = [receipt for receipt in options.receipts if table_of(receipt) == table_of(record)]
        mine = options.mine if any(key in options.mine for key in _joining_keys(record)) else ()
        found = audited(record, receipts, options.keys, mine=mine, bots=options.bots, progress=options.progress)
        histories.append(found.history)
        return found

    trusted = source.server_keys.keys if source.server_keys else options.keys or None
    try:
        report = audit_tournament(source.record, audit, trusted)
    except NoRecord as why:
        raise Unusable(source.title, why) from None
    return TournamentFile(source, options, read_statement(source.record), report, histories)


def print_tournament(console: Console, file: TournamentFile) -> None:
    report, terms = file.report, file.statement.terms
    if report.ok:
        say(console, f"VERIFIED: {file.source.title}: the standings follow from the records.", "bold green")
    else:
        first = next(fault for check in report.checks for fault in check.faults)
        say(console, f"FAILED: {file.source.title}: {first}", "bold red")
    title = _name(fields_of(file.source.record).get("name"), "")
    sections = {
        "What this proves": _claims(file) if report.ok else ["Nothing, because a check failed."],
        "Checks": _checks(report),
        "Tournament (the file proves the ids, and not the names)": [
            f"{title}: {VERSIONS[terms.game, terms.rules].title}, {terms.format}, tables of {terms.seats}",
            f"{counted(len(file.statement.rounds), 'round')}, id {report.tournament}",
            f"Signed {moment(file.statement.at[:24])} by the key {report.key[:64]}",
        ],
    }
    if report.ok:
        sections |= {"Standings": _standings(file), "Byes, walkovers and rulings": _exceptions(file)}
    print_sections(console, sections)


def _joining_keys(record: object) -> Iterator[object]:
    entries = fields_of(record).get("entries")
    for entry in map(fields_of, entries if isinstance(entries, list) else ()):
        if entry.get("type") == "joined" and isinstance(key := fields_of(entry.get("signed")).get("key"), str):
            yield key


def _claims(file: TournamentFile) -> Iterator[str]:
    tables, listed = file.report.tables, file.source.server_keys
    if file.options.keys:
        yield "Key: it is one that you named."
    elif listed:
        yield f"Key: it is one that {listed.url} lists."
    elif any(table.proof.key == "receipts" for table in tables):
        yield "Key: it is the one that signed your receipts."
    else:
        yield "Key: NOT CHECKED, so anyone could have made this file. Name the server's key with --key."
    witnessed = sum(table.deal.witness is not None for table in tables)
    yield f"Deals: a player witnessed {witnessed} of {len(tables)}. The others rest on the server's word."
    people = [seat for table in tables for seat in table.proof.seats]
    signed, moves = sum(seat.signed_moves for seat in people), sum(seat.moves for seat in people)
    yield f"Moves: players signed {signed} of {moves}. The others rest on the server's word."
    if file.options.mine:
        own = sum(seat.yours for seat in people)
        yield f"Your keys: they signed all that your seat did at {counted(own, 'table')}, and no join at any other."
    yield f"Bots: {counted(sum(table.bots.unchecked for table in tables), 'move')} not checked."
    if file.report.damaged:
        yield f"Damaged: the server says that it cannot read {counted(len(file.report.damaged), 'table')}."
    yield "On the server's word: who entered and withdrew, who met whom, all times, and that no ruling was made since."
    yield "Add --table ID for all that one table's record proves."


def _checks(report: TournamentReport) -> Iterator[str]:
    for check in report.checks:
        if check.ok:
            yield f"{check.name:<12}{'ok':<9}{_PASSED[check.name]}"
        elif not check.faults:
            yield f"{check.name:<12}{'unknown':<9}This could not be checked, because another check failed."
        yield from (f"{check.name:<12}{'FAILED':<9}{fault}" for fault in check.faults)


def _standings(file: TournamentFile) -> Iterator[str]:
    yield "Rank  Points  Tie-break  Wins  Player"
    for row in file.report.standings:
        who = f"{_player(file, row.player)} (id {row.player[:64]})"
        yield f"{row.rank:>4}  {row.points:>6}  {row.tie_break:>9}  {row.wins:>4}  {who}"


def _exceptions(file: TournamentFile) -> list[str]:
    rulings, lines = {table.table: table.rulings for table in file.report.tables}, []
    for number, paired in enumerate(file.statement.rounds, 1):
        lines += [f"Round {number}: {_player(file, player)} had a bye." for player in paired.byes]
        for table in paired.tables:
            where = f"Round {number}, table {table.id}"
            lines += [f"{where}: {_player(file, player)} did not play, and ranks last." for player in table.walkovers]
            lines += [f"{where}: ruling {one.n} is {one.verdict}." for one in rulings.get(table.id, ())]
            if table.id in file.report.damaged:
                lines.append(f"{where}: damaged, so it has no record, and each of its players scores as for a bye.")
    return lines or ["None."]


def _player(file: TournamentFile, player: str) -> str:
    return _name(fields_of(fields_of(file.source.record).get("names")).get(player), player)


def _name(given: object, otherwise: str) -> str:
    return (given if isinstance(given, str) and given else otherwise)[:_LONGEST_NAME]
