"""`kifu admin`: an operator's tasks, done on the database itself. The service may be running."""

import json
from collections.abc import Callable, Iterator
from functools import wraps
from typing import TYPE_CHECKING, Any
from uuid import UUID

import click
from marshmallow import ValidationError

from domain.refusals import Malformed, Refusal
from domain.store.unreadable import UnreadableTable
from kifu.forms import by_path
from service.cli.offline import opened, progress_bar
from service.cli.terminal.text import harmless, moment, plain_console, say
from service.settings import data_option

if TYPE_CHECKING:
    from projections.views.dispute import DisputeSummary
    from projections.views.table import RulingView
    from service.application.accounts.players import Player
    from service.bootstrap import Service


@click.group()
@data_option
def admin(data: str | None) -> None:
    """An operator's tasks: audits, disputes, keys and accounts."""


def task(do: Callable[..., None]) -> Callable[..., None]:
    """Passes the service to a subcommand, and prints a refusal as one line. `--data` may precede or follow it."""

    @data_option
    @wraps(do)
    def run(data: str | None, **given: object) -> None:
        from service.storage.database import UNAVAILABLE

        group = click.get_current_context().parent
        try:
            with opened(data or (group.params["data"] if group else None)) as service:
                do(service, **given)
        except Refusal as refusal:
            raise click.ClickException(harmless(refusal.detail)) from None
        except UnreadableTable as error:
            raise click.ClickException(harmless(str(error))) from None
        except UNAVAILABLE:
            raise click.ClickException("The database cannot be reached, or is locked or full.") from None

    return run


@admin.command()
@task
def audit(service: "Service") -> None:
    """Check every stored table, running ones too.

    Names each one whose rows were changed or are missing, and then exits with status 1. It exits with 2 if there is
    none, but a table could not be checked, as when its game is not installed. It prints no secret.
    """
    from domain.disputes import DISPUTES_PREFIX

    stored, console = service.operations.auditor.stored_ids(), plain_console()
    damaged, unchecked = [], []
    with progress_bar() as progress:
        for one in progress.track(stored, description="Auditing"):
            try:
                if faults := list(service.operations.auditor.faults(one)):
                    damaged.append((one.removeprefix(DISPUTES_PREFIX), faults))
            except UnreadableTable as error:
                unchecked.append((one, error))
    for table_id, faults in damaged:
        say(console, f"DAMAGED {table_id}: {'; '.join(faults)}.")
    for table_id, why in unchecked:
        say(console, f"NOT CHECKED {table_id}: Its hashes hold. {why}")
    tables = {one.removeprefix(DISPUTES_PREFIX) for one in stored}
    say(console, f"Tables audited: {len(tables):,}. Damaged: {len(dict(damaged)):,}.")
    if damaged or unchecked:
        raise SystemExit(1 if damaged else 2)


@admin.command()
@task
def restored(service: "Service") -> None:
    """Record that the database was put back to an earlier copy.

    Each unfinished table gets a `restored` entry, which tells its players and unrates it. Run it before serving a
    restored PostgreSQL database. A copy made by `kifu backup` does this by itself.
    """
    _print_line(f"Unfinished tables marked as restored: {service.operations.recovery.mark_restored():,}.")


@admin.command()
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


@admin.command()
@click.argument("dispute", type=click.UUID)
@click.argument("verdict", metavar="[dismissed|stands|void|replaced]", required=False)
@click.option("--reason", metavar="TEXT", required=True, help="For the table's players and for operators.")
@click.option("--ranks", metavar="1,2,...", callback=_listed, help="With replaced: a rank for each seat.")
@click.option("--scores", metavar="9,4,...", callback=_listed, help="With replaced: a score for each seat.")
@task
def rule(service: "Service", dispute: UUID, **typed: Any) -> None:
    """Rule on a dispute whose table is over.

    The default, dismissed, changes nothing. Any other verdict replaces the ruling in force at that table.
    """
    from service.api.new_ruling import NewRuling, finding_of

    try:
        typed["reason"].encode()
        body = NewRuling().load({name: value for name, value in typed.items() if value is not None})
    except ValidationError as error:
        raise Malformed(by_path(error.messages)) from None
    except UnicodeError:
        raise Malformed({"reason": ["Must be text in this terminal's encoding."]}) from None
    table, found = service.operations.disputes.find(str(dispute))
    ruled = service.operations.disputes.rule(table, found.id, None, finding_of(body), body["reason"])
    (summary,) = service.operations.disputes.summaries(table, [ruled], None)
    _print_line(f"Ruled on table {table.id}: {body['verdict']}. {_in_force(summary)}")


@admin.command()
@click.argument("name")
@click.option("--revoke", is_flag=True, help="Take the role away.")
@task
def operator(service: "Service", name: str, revoke: bool) -> None:
    """Make a player an operator.

    An operator reads any table that is over, and rules on disputes.
    """
    player = _named(service, name)
    service.accounts.players.update(player.id, operator=not revoke)
    _print_line(f"{player.name} is {'not ' if revoke else ''}an operator.")


@admin.command()
@task
def replace_key(service: "Service") -> None:
    """Make a new signing key, for new tables.

    Tables that are already open keep theirs, and old receipts still verify.
    """
    _print_line(f"New tables are signed with the key {service.operations.keys.replace()}.")


@admin.command()
@click.argument("state", type=click.Choice(["open", "close"], case_sensitive=False))
@task
def sign_up(service: "Service", state: str) -> None:
    """Open sign-up to everyone, or close it."""
    service.operations.installation.allow_sign_up(state == "open")
    _print_line("Sign-up is open." if state == "open" else "Sign-up is closed. `kifu admin add-player` still works.")


@admin.command()
@click.argument("name")
@task
def add_player(service: "Service", name: str) -> None:
    """Make an account, and print its token."""
    player, issued = service.accounts.players.sign_up(name)
    _print_token(issued.token, f"Added {player.name}, id {player.id}.")


@admin.command()
@click.argument("name")
@click.option("--keep-tokens", is_flag=True, help="Leave the player's other tokens working.")
@task
def token(service: "Service", name: str, keep_tokens: bool) -> None:
    """Print a new token for a locked-out player.

    It clears their password, so that they can set another. In case of theft, it revokes their other tokens and switches
    their webhooks off.
    """
    player = _named(service, name)
    # Clear the password first, or whoever knows it could sign in again after the tokens are revoked.
    service.accounts.players.update(player.id, password_hash=None)
    if not keep_tokens:
        service.accounts.tokens.revoke_all(player.id)
        for webhook in service.use_cases.webhooks.of(player.id):
            service.use_cases.webhooks.switch(player.id, webhook.id, on=False)
    issued = service.accounts.tokens.issue(player.id, "from an operator")
    others = "still work" if keep_tokens else "are revoked"
    _print_token(issued.token, f"{player.name} has no password now, and their other tokens {others}.")


def _named(service: "Service", name: str) -> "Player":
    if player := service.accounts.players.named(name):
        return player
    raise click.ClickException(harmless(f"No player is called {name}."))


def _print_line(line: str) -> None:
    say(plain_console(), line)


def _print_token(secret: str, note: str) -> None:
    """Prints the token to standard output and the note to standard error, so that a script can read the token."""
    say(plain_console(stderr=True), f"{note} The token is shown this once.")
    click.echo(secret)


def _describe(service: "Service", dispute: "DisputeSummary") -> Iterator[str]:
    what = "the table as a whole" if dispute.n is None else f"entry {dispute.n}"
    yield f"{dispute.id}  {dispute.status}"
    yield f"  Table {dispute.table} ({dispute.game or 'unknown game'})"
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
    yield from _quoted(dispute.reason)
    faults = [f"{fault.name} fails at entry {fault.n}" for fault in report.faults]
    yield f"  Audit: {'; '.join(faults) or 'every check holds'}."
    yield f"  {_in_force(dispute)}"
    for ruling in dispute.rulings:
        yield f"  Ruled on {moment(ruling.at)}: {_verdict(ruling)}"
        yield from _quoted(ruling.reason)


def _quoted(reason: str | None) -> list[str]:
    return [f"  > {line}" for line in (reason or "(erased)").split("\n")]


def _in_force(dispute: "DisputeSummary") -> str:
    ruling = dispute.ruling_in_force
    return f"In force at this table: {_verdict(ruling)}." if ruling else "No ruling is in force at this table."


def _verdict(ruling: "RulingView") -> str:
    return ruling.verdict + (f", with ranks {','.join(map(str, ruling.result.ranks))}" if ruling.result else "")
