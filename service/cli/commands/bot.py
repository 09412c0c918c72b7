"""`kifu bot`: plays an account's tables on a server with a bot file."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, get_args

import click

from kifu.bot_file import BotFileError, load
from kifu.client import Client, Refused
from kifu.client.answers import Level
from kifu.client.invitations import InvitationRule
from kifu.client.runner import Runner
from kifu.client.series import Series
from kifu.forms import fold
from service.cli.game_options import game_options
from service.cli.remote import connected, folder_option, url_option
from service.cli.terminal.bot_log import BotLog
from service.cli.terminal.text import counted, harmless, plain_console, say

MOST_GAMES = 1_000_000
MOST_TABLES = 1000
INTERRUPTED = 130
_NEW_TOKEN = "For a new account, run: export KIFU_TOKEN=$(kifu new-bot NAME --url URL)"


@dataclass(frozen=True)
class _Flags:
    file: Path
    url: str
    play: str | None
    games: int | None
    against: Sequence[str]
    seats: int | None
    options: dict[str, object]
    rated: bool
    accept_game: Sequence[str]
    accept_from: Sequence[str]
    accept_rated: bool
    ignore_invitations: bool
    max_tables: int
    max_from_one: int
    on_error: str
    records: Path | None
    server_key: Sequence[str]
    folder: Path | None


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@url_option
@click.option("--play", metavar="GAME", help="Open tables of this game, and exit when they are over.")
@click.option("--games", metavar="N", type=click.IntRange(1, MOST_GAMES), help="How many games to --play. Default: 1.")
@click.option("--against", metavar="RIVAL", multiple=True, help="random, basic, strong or @name. Default: basic.")
@click.option(
    "--seats", metavar="N", type=int, help="Seats at each table. Default: as few as the game and rivals need."
)
@game_options
@click.option("--rated", is_flag=True, help="Open rated tables.")
@click.option("--accept-game", metavar="GAME", multiple=True, help="Accept only this game. Default: any, or --play's.")
@click.option("--accept-from", metavar="NAME", multiple=True, help="Accept only this player's invitations.")
@click.option("--accept-rated", is_flag=True, help="Accept rated tables too.")
@click.option("--ignore-invitations", is_flag=True, help="Neither accept nor decline invitations.")
@click.option(
    "--max-tables",
    metavar="N",
    type=click.IntRange(1, MOST_TABLES),
    default=InvitationRule.most_tables,
    show_default=True,
    help="Accept no invitation while this many tables are unfinished. --play also opens no more at once.",
)
@click.option(
    "--max-from-one",
    metavar="N",
    type=click.IntRange(1, MOST_TABLES),
    default=InvitationRule.most_from_one,
    show_default=True,
    help="Accept no invitation from a player while this many of their tables are unfinished.",
)
@click.option(
    "--on-error",
    type=click.Choice(["wait", "resign"], case_sensitive=False),
    default="wait",
    show_default=True,
    help="What to do at a table where choose keeps failing.",
)
@click.option(
    "--records",
    metavar="DIR",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="Save each finished game here, with its receipts.",
)
@click.option("--server-key", metavar="HEX", multiple=True, help="Trust this key of the server's from now on.")
@folder_option
def bot(**given: Any) -> None:
    """Play all of an account's tables with the bot in FILE. The token is in KIFU_TOKEN.

    FILE has `def choose(view)` or `def choose(view, feed)`, and returns an action. Each finished game is verified.

    Invitations to unrated tables are accepted, and others declined, unless the --accept flags say otherwise. If a run
    with --play is cut short, the same command goes on with the same games.

    --against, --accept-game, --accept-from and --server-key can be repeated.

    The exit status is 1 if a record fails its audit, if --on-error resigns a game, or if the bot cannot finish a game
    of --play.
    """
    flags = _Flags(**given)
    if not flags.play and (flags.games or flags.against or flags.seats is not None or flags.options or flags.rated):
        raise click.UsageError("--games, --against, --seats, --option and --rated need --play GAME.")
    rivals = list(map(_rival, flags.against))
    if not (token := os.environ.get("KIFU_TOKEN", "").strip()):
        raise click.ClickException(f"Put the bot's token in KIFU_TOKEN. {_NEW_TOKEN}")
    try:
        # Each table loads the file for itself. This finds a mistake in it before any table is opened or joined.
        load(flags.file)
        if flags.records:
            flags.records.mkdir(parents=True, exist_ok=True)
    except (BotFileError, OSError) as error:
        raise click.ClickException(harmless(str(error))) from None
    resigns, errors = flags.on_error == "resign", plain_console(stderr=True)
    with connected(flags.url, token, flags.folder) as client:
        log = BotLog(client, flags.records, resigns=resigns)
        try:
            rule, series = _begin(client, flags), None
            if flags.play:
                terms: dict[str, Any] = {"rivals": rivals, "seats": flags.seats, "options": flags.options}
                series = Series(client, flags.play, flags.games or 1, rated=flags.rated, **terms)
            runner = Runner(client, partial(load, flags.file), log, rule, resign_on_failure=resigns)
            left = runner.run(series, flags.max_tables)
        except Refused as refusal:
            if refusal.code != "unauthenticated":
                raise
            why = f"{client.url} does not accept the token in KIFU_TOKEN. It is wrong or revoked. {_NEW_TOKEN}"
            raise click.ClickException(why) from None
        except KeyboardInterrupt:
            say(errors, "Stopped. The same command goes on from here. Clocks keep running meanwhile.")
            raise SystemExit(INTERRUPTED) from None
    log.print_totals()
    if left:
        say(errors, f"{counted(left, 'game')} could not be finished. Mend the cause, and run the same command again.")
    raise SystemExit(1 if left or log.faults else 0)


def _begin(client: Client, flags: _Flags) -> InvitationRule | None:
    """Checks the token, and states the rule for invitations. From then on the client retries without limit."""
    for key in flags.server_key:
        client.trust(key)
    me, console = client.me(), plain_console()
    client.patience = math.inf
    games = [client.game(game)["id"] for game in flags.accept_game or filter(None, [flags.play])]
    rule = InvitationRule(games, flags.accept_from, flags.accept_rated, flags.max_tables, flags.max_from_one)
    say(console, f"Playing as {me['name']} at {client.url}, with the key {client.key}.")
    say(console, "Leaving invitations unanswered." if flags.ignore_invitations else f"Accepting {rule}.")
    if not me["bot"]:
        say(console, "This account is not marked as a program's. kifu new-bot makes one that is.")
    return None if flags.ignore_invitations else rule


def _rival(typed: str) -> str:
    if typed.strip().startswith("@"):
        return typed.strip()
    if (level := fold(typed).removeprefix("bot:")) in get_args(Level):
        return f"bot:{level}"
    raise click.BadParameter(f"{typed!r} is none of random, basic, strong and @name.", param_hint="--against")
