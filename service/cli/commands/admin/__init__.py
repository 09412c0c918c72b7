"""`kifu admin`: an operator's tasks, done on the database itself. The service may be running."""

import click

from service.cli.commands.admin import accounts, installation, moderation, rulings
from service.settings import data_option


@click.group(
    commands=[*accounts.COMMANDS, *installation.COMMANDS, *moderation.COMMANDS, *rulings.COMMANDS],
    short_help="Audit, rule on disputes, moderate, and manage accounts.",
)
@data_option
def admin(data: str | None) -> None:
    """An operator's tasks: audits, disputes, moderation, keys and accounts.

    They work on the database itself, whether or not the service is running.
    """
