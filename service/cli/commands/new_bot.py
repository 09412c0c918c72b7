"""`kifu new-bot`: makes an account for a program, and prints its token."""

from pathlib import Path

import click

from kifu.client.connection import segment
from service.cli.remote import connected, folder_option, url_option
from service.cli.terminal.text import plain_console, say


@click.command("new-bot", short_help="Sign up an account for a bot, and print its token.")
@click.argument("name")
@url_option
@folder_option
def new_bot(name: str, url: str, folder: Path | None) -> None:
    """Sign up an account for a bot, and print a token that can only play.

    \b
        export KIFU_TOKEN=$(kifu new-bot NAME --url URL)

    The account is marked as a program's, which cannot be undone. The token that manages it is saved in the
    private folder.
    """
    with connected(url, None, folder) as client:
        account = client.sign_up(name, bot=True)
        saved = client.store.write_secret(f"account-{segment(account)}.token", account["token"] + "\n")
        note = f"Signed up {account['name']}. The token that manages the account is in {saved}"
        say(plain_console(stderr=True), note)
        click.echo(client.add_token("kifu bot")["token"])
