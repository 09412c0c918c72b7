"""`kifu arena`: plays bots against each other offline."""

import hashlib
from collections.abc import Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import get_args

import click
import msgspec

from domain.canonical import ascii_json
from domain.games import GAMES, load_failures
from domain.table.entries import Level
from kifu import AnyGame, Malformed, Options
from kifu.bot_file import BotFileError
from kifu.forms import fold
from service.arena.contest import Contest, PlayerFailed, play
from service.arena.players import BotFile, BuiltIn, Player
from service.arena.processes import cores, in_processes
from service.arena.report import print_failure, print_standings
from service.arena.standings import Standing, Tally
from service.cli.game_options import game_options
from service.cli.terminal.progress import progress_bar
from service.cli.terminal.text import harmless, plain_console, seat_range

MOST_DEALS = 100_000
MOST_JOBS = 256
LONGEST_TIMEOUT = 86_400
LARGEST_SEED = 2**53 - 1


@click.command(short_help="Play bots against each other, with no server.")
@click.argument("game_id", metavar="GAME")
@click.argument("typed_players", metavar="PLAYER...", nargs=-1, required=True)
@click.option(
    "--deals",
    metavar="N",
    type=click.IntRange(1, MOST_DEALS),
    default=100,
    show_default=True,
    help="How many deals. Each is played once for each seat, with the players moved round by one seat.",
)
@click.option(
    "--seats", metavar="N", type=int, help="Default: one for each player, or the game's fewest if that is more."
)
@game_options
@click.option(
    "--seed",
    metavar="N",
    type=click.IntRange(-LARGEST_SEED, LARGEST_SEED),
    default=0,
    show_default=True,
    help="Chooses the deals and the players' luck.",
)
@click.option(
    "--jobs", "-j", metavar="N", type=click.IntRange(1, MOST_JOBS), help="Processes to use. Default: one a core."
)
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.IntRange(0, LONGEST_TIMEOUT),
    default=60,
    show_default=True,
    help="How long a Python file may take over one decision. 0 is no limit.",
)
@click.option(
    "--records",
    metavar="DIR",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="Save each game here, for kifu replay and kifu verify.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
def arena(
    game_id: str,
    typed_players: tuple[str, ...],
    deals: int,
    seats: int | None,
    options: dict[str, object],
    seed: int,
    jobs: int | None,
    timeout: int,
    records: Path | None,
    as_json: bool,
) -> None:
    """Play bots against each other, with no server, and give each one's result.

    A PLAYER is random, basic, strong, or a Python file with `def choose(view)` or `def choose(view, feed)`.
    The last player takes every seat that is left over. A single player meets basic bots, or random ones if the
    game has no basic bot.

    If a player raises an exception, runs out of time or gives an illegal action, the position is shown and the exit
    status is 1.
    """
    game = _game(game_id)
    players = [_player(game, typed, timeout) for typed in typed_players]
    if len(players) == 1 and seats != 1 and game.seat_counts[-1] > 1:
        players.append(BuiltIn("basic" if game.parts.basic_bot else "random"))
    seats = _seats(game, len(players), seats)
    settled = _options(game, options, seats)
    try:
        contest = Contest(game.id, settled, tuple(players), seats, deals, seed, records, _digest_of_files(players))
        standings = _standings(contest, jobs or cores())
    except PlayerFailed as failure:
        print_failure(plain_console(stderr=True), failure)
        if as_json:
            place = {"player": failure.player, "deal": failure.seating.deal, "reason": failure.reason}
            click.echo(ascii_json({"failure": place | {"view": failure.view, "feed": failure.feed}}))
        raise SystemExit(1) from None
    except (BotFileError, OSError) as error:
        raise click.ClickException(harmless(str(error))) from None
    except BrokenProcessPool:
        raise click.ClickException("A process ended in the middle of a game: it crashed, or was killed.") from None
    if as_json:
        terms = {"game": game.id, "options": settled, "seats": seats, "deals": deals, "games": contest.games}
        click.echo(ascii_json(terms | {"seed": seed, "players": standings}))
    else:
        print_standings(plain_console(), contest, standings)


def _standings(contest: Contest, jobs: int) -> list[Standing]:
    if contest.records:
        contest.records.mkdir(parents=True, exist_ok=True)
    tally = Tally(contest)
    with progress_bar() as bar, closing(in_processes(partial(play, contest), contest.seatings(), jobs)) as games:
        for played in bar.track(games, contest.games, description=f"Playing {contest.games} games"):
            tally.add(played)
    return tally.standings()


def _game(typed: str) -> AnyGame:
    if reason := load_failures().get(fold(typed)):
        raise click.ClickException(f"The game {fold(typed)} did not load: {reason}")
    if fold(typed) not in GAMES:
        raise click.BadParameter(f"{typed!r} is not installed. These are: {', '.join(GAMES)}.", param_hint="GAME")
    return GAMES[fold(typed)]


def _player(game: AnyGame, typed: str, timeout: int) -> Player:
    offered, word = ", ".join(game.parts.bot_levels), fold(typed).removeprefix("bot:")
    for level in get_args(Level):
        if word == level:
            if level not in game.parts.bot_levels:
                raise click.BadParameter(f"{game.title} has no {level} bot. It has: {offered}.", param_hint="PLAYER")
            return BuiltIn(level)
    try:
        path = click.Path(exists=True, dir_okay=False).convert(typed, None, None)
    except click.BadParameter as error:
        raise click.BadParameter(f"{error.message} Give a file or one of: {offered}.", param_hint="PLAYER") from None
    return BotFile(click.format_filename(path), Path(typed), timeout)


def _seats(game: AnyGame, players: int, asked: int | None) -> int:
    counts = game.seat_counts
    seats = max(players, counts[0]) if asked is None else asked
    if seats not in counts:
        raise click.UsageError(f"{game.title} takes {seat_range(counts)}, not {seats}.")
    if seats < players:
        raise click.UsageError(f"{players} players do not fit in {seats} seats.")
    return seats


def _options(game: AnyGame, given: dict[str, object], seats: int) -> Options:
    try:
        options: Options = game.read_options(given, seats)
    except Malformed as refusal:
        known = ", ".join(field.encode_name for field in msgspec.structs.fields(game.options)) or "none"
        message = f"{harmless(refusal.detail)} The options of {game.title} are: {known}."
        raise click.BadParameter(message, param_hint="--option") from None
    return options


def _digest_of_files(players: Sequence[Player]) -> str:
    """Hashes the bots' files, so that the tables of an edited bot get other ids than those that it played before."""
    sources = [player.path.read_bytes() for player in players if isinstance(player, BotFile)]
    return hashlib.sha256(b"\0".join(sources)).hexdigest()
