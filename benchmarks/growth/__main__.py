"""The growth benchmarks' command."""

import click

from benchmarks.growth import deadlines, idle_waiters, late_moves, level_memory, past_views, stored_tables
from benchmarks.measuring.report import POSITIVE, hardware, show_figures

PARTS = ("tables", "late-moves", "past-views", "waiters", "memory", "deadlines")


@click.command(context_settings={"show_default": True}, epilog=f"Parts: {', '.join(PARTS)}.")
@click.argument("parts", nargs=-1, type=click.Choice(PARTS, case_sensitive=False), metavar="[PART]...")
@click.option("--tables", default=10_000, type=click.IntRange(min=50), help="tables: how many are stored.")
@click.option("--samples", default=500, type=POSITIVE, help="tables: timings of each kind.")
@click.option("--games", default=60, type=POSITIVE, help="late-moves: timings of each move.")
@click.option("--entries", default=800, type=click.IntRange(10, 8000), help="past-views: the game's length.")
@click.option("--views", default=7, type=POSITIVE, help="past-views: timings of each position.")
@click.option("--waiters", default=15_000, type=click.IntRange(1, 19_000), help="waiters: how many.")
@click.option("--seconds", default=16.0, type=click.FloatRange(min=0.1), help="waiters: how long moves are timed.")
@click.option("--moves", default=10_000, type=POSITIVE, help="memory: how many are made.")
@click.option("--deadlines", "due", default=1000, type=POSITIVE, help="deadlines: how many fall due.")
@click.option("--ordinary", default=2000, type=POSITIVE, help="deadlines: ordinary moves timed before, and after.")
def main(
    parts: tuple[str, ...],
    tables: int,
    samples: int,
    games: int,
    entries: int,
    views: int,
    waiters: int,
    seconds: float,
    moves: int,
    due: int,
    ordinary: int,
) -> None:
    """Run the named parts, or all of them. Ten times each number of tables, entries, moves or deadlines is run too."""
    unstarted = {
        "tables": stored_tables.measure(tables, samples),
        "late-moves": late_moves.measure(games),
        "past-views": past_views.measure(entries, views),
        "waiters": idle_waiters.measure(waiters, seconds),
        "memory": level_memory.measure(moves),
        "deadlines": deadlines.measure(due, ordinary),
    }
    click.echo(hardware())
    for part in dict.fromkeys(parts or PARTS):
        show_figures(part, unstarted[part])


if __name__ == "__main__":
    main()
