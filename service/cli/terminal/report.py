"""Prints an audit's report in words that need no programming knowledge."""

from collections.abc import Iterator, Sequence

from rich.console import Console

from domain.audit import Check, Report
from domain.audit.json_values import shown
from domain.audit.report import Intervention
from domain.rulings import ruling_in_force
from domain.table.aggregate import Table
from kifu import Result, listed
from projections.views.table import seat_names
from service.cli.terminal.records import RecordFile
from service.cli.terminal.text import counted, moment, print_sections
from service.cli.terminal.verdict import comparison, print_verdict, ruled


def print_report(console: Console, file: RecordFile) -> None:
    report, table = file.audited.report, file.audited.table
    print_verdict(console, file)
    sections = {"Checks": _checks(report.checks)}
    if table:
        names = seat_names(table, file.names)
        # The audit may stop at a fault. The headings then say so, or a partial list would look complete.
        followed = len(file.audited.entries)
        scope = "" if followed == report.entries else f", up to entry {followed}"
        sections |= {
            "Table": _table(report, table),
            "Seats (a record proves the ids, and not the names)": _seats(table, names, report.result),
            f"Seeds, in the order given{scope}": _seeds(report, names),
            "Players' keys": _signers(report, names),
            f"Timeouts, stand-ins, extensions, time off and restores{scope}": _interventions(
                report.interventions, names
            ),
        }
    if report.rulings:
        sections["Rulings"] = _rulings(report)
    print_sections(console, sections)


def placing(result: Result, seat: int) -> str:
    """Formats one seat's rank and score, as in `rank 2, score 41`."""
    if result.scores is None:
        return f"rank {result.ranks[seat]}"
    score = result.scores[seat]
    return f"rank {result.ranks[seat]}, score {score if isinstance(score, int) else ' '.join(map(str, score))}"


def _checks(checks: Sequence[Check]) -> Iterator[str]:
    for check in checks:
        if check.ok or not check.completed:
            yield f"{check.name:<12}{'ok' if check.ok else 'unknown':<9}{check.detail}"
        else:
            yield f"{check.name:<12}{'FAILED':<9}Entry {check.n}: {check.detail}"
            yield from (" " * 21 + line for line in comparison(check))


def _table(report: Report, table: Table) -> Iterator[str]:
    yield f"{table.game.title}, rules version {report.rules}, {report.entries} entries, id {report.table[:64]}"
    ending = report.result.reason.replace("_", " ") if report.result else table.status
    ending += ", with no winner" if table.abandoned else ""
    yield f"Opened {moment(table.opened.at)}" + (f"; how it ended: {ending}" if report.ok else "")
    yield f"Key {report.key}"


def _seats(table: Table, names: Sequence[str], result: Result | None) -> Iterator[str]:
    for number, seat in enumerate(table.seats):
        who = f"{names[number]} (id {seat.player[:64]})" if seat.player else names[number]
        notes = [
            placing(result, number) if result else "",
            f"{seat.departure.how} at entry {seat.departure.n}" if seat.departure else "",
            "" if seat.taken else "empty",
        ]
        yield f"{number}  {', '.join(filter(None, [who, *notes]))}"


def _seeds(report: Report, names: Sequence[str]) -> Iterator[str]:
    for given in report.seeds:
        yield f"Entry {given.n}: {names[given.seat]} (seat {given.seat}) gave {shown(given.seed)}"
    if not report.seeds:
        yield "No player gave a seed."


def _signers(report: Report, names: Sequence[str]) -> Iterator[str]:
    for seat, signed in enumerate(report.signed):
        for key, count in signed.keys.items():
            yield f"{names[seat]} (seat {seat}): {key} signed {counted(count, 'entry', 'entries')}"
    if not any(signed.keys for signed in report.signed):
        yield "None."


def _rulings(report: Report) -> Iterator[str]:
    in_force = ruling_in_force(report.rulings)
    for ruling in report.rulings:
        yield f"Ruling {ruling.n}, {moment(ruling.at)}: {ruled(ruling)}{' In force.' if ruling is in_force else ''}"
    if in_force is None:
        yield "No ruling is in force, so the result is as played."
    yield "A record cannot show that no later ruling was made."


def _interventions(interventions: Sequence[Intervention], names: Sequence[str]) -> Iterator[str]:
    stood_in: dict[int, list[str]] = {}
    for event in interventions:
        who, when = listed([names[seat] for seat in event.seats]), f"Entry {event.n}, {moment(event.at)}"
        if event.kind == "stand_in":
            stood_in.setdefault(event.seats[0], []).append(str(event.n))
        elif event.kind == "restore":
            yield f"{when}: the server was restored from a backup. Moves may have been lost, and secrets known."
        elif event.until:
            did = "came back" if event.until == event.at else f"took time off until {moment(event.until)}"
            yield f"{when}: {who} {did}."
        elif event.down:
            outage = " to ".join(map(moment, event.down))
            yield f"{when}: the service was down from {outage}, and {who or 'nobody'} got that time back."
        else:
            missed = f"the deadline of {moment(event.deadline)}" if event.deadline else "no deadline"
            yield f"{when}: {who} missed {missed}, and {'forfeited' if event.kind == 'forfeit' else 'a bot moved'}."
    for seat, entries in stood_in.items():
        yield f"A stand-in moved for {names[seat]} in {'entry' if len(entries) == 1 else 'entries'} {listed(entries)}."
    if not interventions:
        yield "None."
