"""Prints the days that each game takes, with and without plans. Run `python -m benchmarks.lengths`."""

from collections.abc import Iterator, Sequence

import click
import msgspec

from benchmarks.lengths.planners import PLANNERS, Planner, no_steps
from benchmarks.lengths.simulation import days_of, played
from benchmarks.measuring.report import POSITIVE, progress, show
from domain.games import GAMES
from domain.lengths.estimate import LOOKS_A_DAY, days_taken
from domain.table.entries import OpenSeat
from domain.table.seating import Terms
from kifu import AnyGame
from kifu.testing.play import at_random


def tables_of(game: AnyGame) -> Iterator[tuple[str, Terms]]:
    """Yields the terms for each seat count, with the default options and any that suit play over days."""
    named = {"default": game.options(), "over days": game.slow_options}
    for name, options in named.items():
        for seats in game.seat_counts if options else ():
            yield name, Terms(game, game.read_options(msgspec.to_builtins(options), seats), (OpenSeat(),) * seats)


def cell(terms: Terms, looks: int, planner: Planner | None, games: int) -> str:
    bot = terms.game.parts.basic_bot or at_random
    days = days_taken(looks, [days_of(played(terms, looks, bot, planner, seed)) for seed in range(games)])
    return f"{days.mean:.0f} ({days.p90:.0f})"


@click.command()
@click.argument("only", nargs=-1, type=click.Choice(list(GAMES)))
@click.option("--games", default=100, type=POSITIVE, show_default=True, help="Games for each figure.")
@click.option("--looks", default=LOOKS_A_DAY, type=click.IntRange(1, 48), multiple=True, help="Looks a day.")
def main(only: Sequence[str], games: int, looks: Sequence[int]) -> None:
    """Prints the mean days of each game, or of those named, and in brackets the 90th percentile."""
    tables = [table for game in only or GAMES for table in tables_of(GAMES[game])]
    rows = []
    for name, terms in progress(tables, "Simulating"):
        planners = None, PLANNERS.get(terms.game.id, no_steps)
        cells = [cell(terms, each, planner, games) for each in looks for planner in planners]
        rows.append([terms.game.title, name, str(len(terms.seats)), *cells])
    headings = [heading for each in looks for heading in (f"{each} a day", "with plans")]
    show(["game", "options", "people", *headings], rows)


if __name__ == "__main__":
    main()
