"""The subcommands that list disputes, rule on them, and void a game."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any
from uuid import UUID

import click

from domain.store.unreadable import UnreadableTable
from service.cli.commands.admin.tasks import logged_task, print_line, quoted, reason_option, task, validated
from service.cli.terminal.text import moment, plain_console, say

if TYPE_CHECKING:
    from projections.views.dispute import DisputeSummary
    from projections.views.table import RulingView
    from service.application.moderation.actors import Actor
    from service.bootstrap import Service

_RATED = {True: "rated", False: "not rated", None: "not known to be rated"}


@click.command()
@click.option("--all", "ruled_too", is_flag=True, help="List those that have a ruling too.")
@task
def disputes(service: "Service", ruled_too: bool) -> None:
    """List the open disputes, oldest first."""
    console, queued = plain_console(), service.operations.disputes.queued(None if ruled_too else "open")
    for dispute in service.operations.disputes.summaries_of_queue(queued, reader=None):
        for line in _describe(service, dispute):
            say(console, line)
        say(console)
    say(console, f"{'Disputes' if ruled_too else 'Open disputes'}: {len(queued):,}.")


def _listed(context: click.Context, option: click.Parameter, typed: str | None) -> object:
    try:
        return None if typed is None else json.loads(f"[{typed}]")
    except (ValueError, RecursionError):
        raise click.BadParameter("Give one for each seat, with commas between, as in 2,1,3,3.") from None


@click.command()
@click.argument("dispute", type=click.UUID)
@click.argument("verdict", metavar="[dismissed|stands|void|replaced]", required=False)
@reason_option("the table's players and to operators")
@click.option("--ranks", metavar="1,2,...", callback=_listed, help="With replaced: a rank for each seat.")
@click.option("--scores", metavar="9,4,...", callback=_listed, help="With replaced: a score for each seat.")
@logged_task
def rule(service: "Service", by: "Actor", dispute: UUID, **typed: Any) -> None:
    """Rule on a dispute whose table is over.

    dismissed, the default, changes nothing. stands keeps the result as played, void leaves the game with no result,
    and replaced gives it the result in --ranks. Each of those three replaces the ruling in force at that table.
    """
    from service.api.bodies.ruling import NewRuling, finding_of

    body = validated(NewRuling(), typed)
    table, found = service.operations.disputes.find(str(dispute))
    ruled = service.operations.disputes.rule(table, found.id, by, finding_of(body), body["reason"])
    (summary,) = service.operations.disputes.summaries(table, [ruled], None)
    print_line(f"Ruled on table {table.id}: {body['verdict']}. {_in_force(summary)}")


@click.command()
@click.argument("table")
@reason_option("the table's players and to operators")
@logged_task
def void(service: "Service", by: "Actor", **typed: str) -> None:
    """Rule that a finished game has no result. It needs no dispute."""
    from service.api.bodies.acts import TableAct

    body = validated(TableAct(), typed)
    service.use_cases.moderation.void(by, str(body["table"]), body["reason"])
    print_line(f"The game at table {body['table']} is void.")


COMMANDS = [disputes, rule, void]


def _describe(service: "Service", dispute: "DisputeSummary") -> Iterator[str]:
    what = "the table as a whole" if dispute.n is None else f"entry {dispute.n}"
    yield f"{dispute.id}  {dispute.status}"
    yield f"  Table {dispute.table} ({dispute.game or 'unknown game'}), {_RATED[dispute.rated]}"
    yield from (f"    Seat {seat.seat}: {seat.name}" for seat in dispute.seats)
    yield f"  {dispute.name}, in seat {dispute.seat}, disputed {what} on {moment(dispute.at)}"
    try:
        table, filed = service.operations.disputes.find(dispute.id)
        (report,) = service.operations.auditor.reports(table, [filed.receipts])
    except UnreadableTable as error:
        yield f"  It cannot be audited. {error}"
        return
    if report is None:
        yield "  The table is not over, so the wording and the audit are held back."
        return
    yield from quoted(dispute.reason)
    faults = [f"{fault.name} fails at entry {fault.n}" for fault in report.faults]
    yield f"  Audit: {'; '.join(faults) or 'every check holds'}."
    yield f"  {_in_force(dispute)}"
    for ruling in dispute.rulings:
        yield f"  Ruled on {moment(ruling.at)}: {_verdict(ruling)}"
        yield from quoted(ruling.reason)


def _in_force(dispute: "DisputeSummary") -> str:
    ruling = dispute.ruling_in_force
    return f"In force at this table: {_verdict(ruling)}." if ruling else "No ruling is in force at this table."


def _verdict(ruling: "RulingView") -> str:
    return ruling.verdict + (f", with ranks {','.join(map(str, ruling.result.ranks))}" if ruling.result else "")
