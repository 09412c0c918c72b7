"""The subcommands for the installation as a whole: its audit, restores, keys and sign-up."""

from typing import TYPE_CHECKING

import click

from domain.store.unreadable import UnreadableTable
from service.cli.commands.admin.tasks import print_line, task
from service.cli.terminal.progress import progress_bar
from service.cli.terminal.text import plain_console, say

if TYPE_CHECKING:
    from service.bootstrap import Service


@click.command()
@task
def audit(service: "Service") -> None:
    """Check every stored table and tournament. Running ones are included.

    Names each one whose rows were changed or are missing, and then exits with status 1. It exits with 2 if there is
    none, but a table could not be checked, as when its game is not installed. It prints no secret.
    """
    from domain.disputes import DISPUTES_PREFIX
    from domain.tournament.aggregate import TOURNAMENT_PREFIX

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
    tournaments = {one for one in stored if one.startswith(TOURNAMENT_PREFIX)}
    tables, broken = {one.removeprefix(DISPUTES_PREFIX) for one in stored} - tournaments, {one for one, _ in damaged}
    if tournaments:
        say(console, f"Tournaments audited: {len(tournaments):,}. Damaged: {len(broken & tournaments):,}.")
    say(console, f"Tables audited: {len(tables):,}. Damaged: {len(broken & tables):,}.")
    if damaged or unchecked:
        raise SystemExit(1 if damaged else 2)


@click.command()
@task
def restored(service: "Service") -> None:
    """Record that the database was restored from a backup.

    Each unfinished table gets a `restored` entry, which tells its players and stops the game from being rated. Run it
    before serving a restored copy of the database, unless `kifu backup` made it. Serving such a copy marks it.
    """
    print_line(f"Unfinished tables marked as restored: {service.operations.recovery.mark_restored():,}.")


@click.command()
@task
def replace_key(service: "Service") -> None:
    """Make a new signing key, for new tables.

    Tables that are already open keep theirs, and old receipts still verify.
    """
    print_line(f"New tables are signed with the key {service.operations.keys.replace()}.")


@click.command()
@click.argument("state", type=click.Choice(["open", "close"], case_sensitive=False))
@task
def sign_up(service: "Service", state: str) -> None:
    """Open sign-up to everyone, or close it."""
    service.operations.installation.allow_sign_up(state == "open")
    print_line("Sign-up is open." if state == "open" else "Sign-up is closed. `kifu admin add-player` still works.")


COMMANDS = [audit, restored, replace_key, sign_up]
