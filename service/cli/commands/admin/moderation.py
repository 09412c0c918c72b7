"""The subcommands for reports, for acts on chat lines and players, and for the log of those acts."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING
from uuid import UUID

import click

from domain.canonical import stamp
from service.cli.commands.admin.tasks import logged_task, print_line, quoted, reason_option, validated
from service.cli.terminal.text import moment, plain_console, say

if TYPE_CHECKING:
    from service.application.accounts.restrictions import RestrictionKind
    from service.application.moderation.actors import Actor
    from service.application.moderation.log import LoggedAct
    from service.application.use_cases.reports import PlayerReport
    from service.bootstrap import Service


_until_option = click.option(
    "--until", metavar="TIME", help="When it ends, as in 2027-01-12T10:00:00Z. Default: when it is lifted."
)


@click.command()
@click.option("--all", "closed_too", is_flag=True, help="List those that are closed too.")
@logged_task
def reports(service: "Service", by: "Actor", closed_too: bool) -> None:
    """List the open reports, oldest first."""
    console, found = plain_console(), service.use_cases.reports.queue(by, None if closed_too else "open", None, None)
    for report in found:
        for line in _describe_report(report):
            say(console, line)
        say(console)
    say(console, f"{'Reports' if closed_too else 'Open reports'}: {len(found):,}.")


@click.command()
@click.argument("report", type=click.UUID)
@reason_option()
@logged_task
def close_report(service: "Service", by: "Actor", report: UUID, **typed: str) -> None:
    """Mark a report as dealt with."""
    from service.api.bodies.acts import Reasoned

    service.use_cases.reports.close(by, str(report), validated(Reasoned(), typed)["reason"])
    print_line(f"Report {report} is closed.")


@click.command()
@click.argument("table")
@click.argument("line", type=int)
@reason_option()
@logged_task
def remove_line(service: "Service", by: "Actor", **typed: object) -> None:
    """Hide a chat line from its table's players."""
    from service.api.bodies.acts import LineAct

    body = validated(LineAct(), typed)
    service.use_cases.moderation.remove_line(by, str(body["table"]), body["line"], body["reason"])
    print_line(f"Line {body['line']} at table {body['table']} is removed.")


@click.command(short_help="Stop a player from chatting and choosing names.")
@click.argument("player")
@reason_option("the player and to operators")
@_until_option
@logged_task
def mute(service: "Service", by: "Actor", **typed: object) -> None:
    """Stop a player from chatting, changing their name and opening tournaments."""
    _restrict(service, by, "muted", typed)


@click.command()
@click.argument("player")
@reason_option()
@logged_task
def unmute(service: "Service", by: "Actor", **typed: object) -> None:
    """Lift a mute."""
    _lift(service, by, "muted", typed)


@click.command()
@click.argument("player")
@reason_option("the player and to operators")
@_until_option
@logged_task
def suspend(service: "Service", by: "Actor", **typed: object) -> None:
    """Lock a player's account, and resign their games."""
    _restrict(service, by, "suspended", typed)


@click.command()
@click.argument("player")
@reason_option()
@logged_task
def unsuspend(service: "Service", by: "Actor", **typed: object) -> None:
    """Lift a suspension."""
    _lift(service, by, "suspended", typed)


@click.command()
@click.argument("player")
@click.argument("name")
@reason_option()
@logged_task
def rename(service: "Service", by: "Actor", **typed: object) -> None:
    """Give a player another name."""
    from service.api.bodies.acts import Renaming

    body = validated(Renaming(), typed)
    service.use_cases.moderation.rename(by, body["player"], body["name"], body["reason"])
    print_line(f"{body['player']} is now called {body['name']}.")


@click.command()
@click.argument("tournament")
@click.argument("name")
@reason_option()
@logged_task
def rename_tournament(service: "Service", by: "Actor", **typed: object) -> None:
    """Give a tournament another name."""
    from service.api.bodies.acts import TournamentRenaming

    body = validated(TournamentRenaming(), typed)
    service.use_cases.moderation.rename_tournament(by, str(body["tournament"]), body["name"], body["reason"])
    print_line(f"Tournament {body['tournament']} is now called {body['name']}.")


@click.command()
@logged_task
def restrictions(service: "Service", by: "Actor") -> None:
    """List the mutes and suspensions in force."""
    found = service.use_cases.moderation.restricted(by)
    for one in found:
        print_line(f"{one.name} ({one.player}) is {one.kind}{_until(one.until)}")
        for line in quoted(one.reason):
            print_line(line)
    print_line(f"Mutes and suspensions: {len(found):,}.")


@click.command()
@click.option("--player", metavar="NAME", help="Only the acts on this player.")
@click.option(
    "--limit", metavar="N", type=click.IntRange(1, 1_000_000), default=100, show_default=True, help="The most to list."
)
@logged_task
def log(service: "Service", by: "Actor", player: str | None, limit: int) -> None:
    """List operators' acts and reasons, newest first."""
    console, acts = plain_console(), service.use_cases.moderation.logged(by, player, None, limit)
    for act in acts:
        for line in _describe_act(act):
            say(console, line)
    say(console, f"Acts listed: {len(acts):,}.")


COMMANDS = [
    reports,
    close_report,
    remove_line,
    mute,
    unmute,
    suspend,
    unsuspend,
    rename,
    rename_tournament,
    restrictions,
    log,
]


def _restrict(service: "Service", by: "Actor", kind: "RestrictionKind", typed: Mapping[str, object]) -> None:
    from service.api.bodies.acts import NewRestriction

    body = validated(NewRestriction(), typed)
    service.use_cases.moderation.restrict(by, body["player"], kind, body["reason"], until := body.get("until"))
    print_line(f"{body['player']} is {kind}{_until(until and stamp(until))}.")


def _lift(service: "Service", by: "Actor", kind: "RestrictionKind", typed: Mapping[str, object]) -> None:
    from service.api.bodies.acts import PlayerAct

    body = validated(PlayerAct(), typed)
    service.use_cases.moderation.lift(by, body["player"], kind, body["reason"])
    print_line(f"{body['player']} is no longer {kind}.")


def _until(time: str | None) -> str:
    return f" until {moment(time)}" if time else ""


def _describe_report(report: "PlayerReport") -> Iterator[str]:
    yield f"{report.id}  {report.status}"
    what = f"line {report.line} at table {report.table}" if report.table else "the name"
    yield f"  {report.reporter_name} reported {what} on {moment(report.at)}"
    if report.tournament:
        yield f"  The tournament: {report.reported_name} ({report.tournament})"
        yield f"  Its organiser: {report.name} ({report.player})"
    else:
        since = "" if report.name == report.reported_name else f", now called {report.name}"
        yield f"  The player: {report.reported_name}{since} ({report.player})"
    yield from quoted(report.reason) if report.reason else ()
    for line in report.lines:
        first, *rest = line.text.split("\n")
        yield f"  {'*' if line.n == report.line else ' '} {line.n}{' (removed)' * line.removed} {line.name}: {first}"
        yield from (f"      | {more}" for more in rest)


def _describe_act(act: "LoggedAct") -> Iterator[str]:
    who = [act.operator_name, act.console_user and f"{act.console_user} at the console"]
    what = [
        act.player and f"{act.name} ({act.player})",
        act.line and f"line {act.line}",
        act.table and f"table {act.table}",
        act.tournament and f"tournament {act.tournament}",
        act.detail and (f"formerly {act.detail}" if act.act.startswith("rename") else act.detail),
    ]
    yield f"{act.n}  {moment(act.at)}  {act.act}, by {' as '.join(filter(None, reversed(who))) or 'the console'}"
    yield f"  {', '.join(str(part) for part in what if part)}{_until(act.until)}"
    yield from quoted(act.reason or "(no reason was given, or it was erased)")
