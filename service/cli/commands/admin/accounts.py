"""The subcommands that add and delete accounts, issue tokens and make operators. Each is logged."""

from typing import TYPE_CHECKING

import click

from service.cli.commands.admin.tasks import logged_task, named, print_line, reason_option, validated
from service.cli.terminal.text import plain_console, say

if TYPE_CHECKING:
    from service.application.moderation.actors import Actor
    from service.application.moderation.log import Act, ActKind
    from service.bootstrap import Service


@click.command()
@click.argument("name")
@click.option("--revoke", is_flag=True, help="Take the role away.")
@reason_option(required=False)
@logged_task
def operator(service: "Service", by: "Actor", name: str, revoke: bool, reason: str | None) -> None:
    """Make a player an operator.

    An operator reads any table that is over, rules on disputes, and moderates.
    """
    player = named(service, name)
    service.operations.moderation_log.record(
        by, _act("revoke_operator" if revoke else "grant_operator", player.id, reason)
    )
    service.accounts.players.update(player.id, operator=not revoke)
    print_line(f"{player.name} is {'not ' if revoke else ''}an operator.")


@click.command()
@click.argument("name")
@reason_option(required=False)
@logged_task
def add_player(service: "Service", by: "Actor", name: str, reason: str | None) -> None:
    """Make an account, and print its token."""
    with service.accounts.players.adding(name, None) as (db, player):
        service.operations.moderation_log.record_in(db, by, _act("add_player", player.id, reason))
        issued = service.accounts.tokens.issue_in(db, player.id)
    _print_token(issued.token, f"Added {player.name}, id {player.id}.")


@click.command()
@click.argument("name")
@click.option(
    "--keep-tokens", is_flag=True, help="Keep the player's other tokens, webhooks, mail address and push subscriptions."
)
@reason_option(required=False)
@logged_task
def token(service: "Service", by: "Actor", name: str, keep_tokens: bool, reason: str | None) -> None:
    """Print a new token for a locked-out player.

    It clears their password, so that they can set another. The account may have been stolen, so it also revokes their
    other tokens, switches their webhooks off, and erases their mail address and push subscriptions.
    """
    player = named(service, name)
    service.use_cases.moderation.must_be_impartial(by, player)
    service.operations.moderation_log.record(by, _act("issue_token", player.id, reason))
    # Clear the password first, or whoever knows it could sign in again after the tokens are revoked.
    service.accounts.players.update(player.id, password_hash=None)
    if not keep_tokens:
        service.accounts.tokens.revoke_all(player.id)
        # A thief's address could reset the password.
        service.use_cases.email.remove(player.id)
        for webhook in service.use_cases.webhooks.of(player.id):
            service.use_cases.webhooks.switch(player.id, webhook.id, on=False)
    issued = service.accounts.tokens.issue(player.id, "from an operator")
    others = "still work" if keep_tokens else "are revoked"
    _print_token(issued.token, f"{player.name} has no password now, and their other tokens {others}.")


@click.command()
@click.argument("name")
@reason_option()
@click.confirmation_option(prompt="This cannot be undone. Delete the account?")
@logged_task
def delete_player(service: "Service", by: "Actor", name: str, reason: str) -> None:
    """Delete an account.

    Players can delete their own. This is for one who asks and cannot, such as a suspended player.
    """
    from service.api.bodies.acts import Reasoned

    player = named(service, name)
    service.use_cases.moderation.delete(by, player.id, validated(Reasoned(), {"reason": reason})["reason"])
    print_line(f"Deleted {player.name}, id {player.id}.")


COMMANDS = [operator, add_player, token, delete_player]


def _act(kind: "ActKind", player: str, reason: str | None) -> "Act":
    from service.api.bodies.acts import Reasoned
    from service.application.moderation.log import Act

    return Act(kind, validated(Reasoned(partial=True), {"reason": reason}).get("reason"), player)


def _print_token(secret: str, note: str) -> None:
    """Prints the token to standard output and the note to standard error, so that a script can read the token."""
    say(plain_console(stderr=True), f"{note} The token is shown this once.")
    click.echo(secret)
