"""`kifu check-game`: runs the conformance suite on an installed game."""

import logging

import click

from domain.games import GAMES, VERSIONS, load_failures
from kifu import AnyGame, testing
from kifu.forms import fold
from service.cli.terminal.text import plain_console, say, seat_range


@click.command("check-game", short_help="Test an installed game for faults and leaked secrets.")
@click.argument("game_id", metavar="ID")
@click.option("--seed", metavar="N", type=int, default=0, show_default=True, help="Chooses the deals and the moves.")
@click.option("--seats", metavar="N", type=int, help="Check only this number of seats.")
def check_game(game_id: str, seed: int, seats: int | None) -> None:
    """Check an installed game against what Kifu requires of every game, and look for leaked secrets.

    It plays every installed version of the game, with no server or database. The exit status is 1 if the game
    fails a check or does not load.
    """
    # The reason that a game or a part did not load is printed below, so it need not be logged too.
    logging.getLogger("kifu.games").addHandler(logging.NullHandler())
    try:
        for game in _versions(fold(game_id), seats):
            _print(testing.check_game(game, seed=seed, seats=seats))
    except testing.RuleBroken as broken:
        _print(broken)
        raise SystemExit(1) from None


def _versions(game_id: str, seats: int | None) -> list[AnyGame]:
    if reason := load_failures().get(game_id):
        raise testing.RuleBroken(game_id, "loads", reason)
    if game_id not in GAMES:
        raise click.ClickException(
            f"No game with the id {game_id!r} is installed. The installed games are: {', '.join(GAMES)}. "
            "A package declares a game with an entry point in the group kifu.games."
        )
    versions = [game for game in VERSIONS.values() if game.id == game_id]
    if not (fitting := [game for game in versions if seats is None or seats in game.seat_counts]):
        raise click.BadParameter(f"{game_id} is for {seat_range(GAMES[game_id].seat_counts)}.", param_hint="--seats")
    return fitting


def _print(outcome: object) -> None:
    console = plain_console()
    for line in str(outcome).splitlines():
        say(console, line)
