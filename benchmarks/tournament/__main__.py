"""The tournament's command."""

import gc
from dataclasses import replace
from statistics import fmean

import click
from rich.console import Console
from rich.progress import track

from benchmarks.tournament import intervals
from benchmarks.tournament.match import Match, Tally, play
from benchmarks.tournament.matches import MATCHES


@click.command(epilog=f"Matches: {', '.join(MATCHES)}.")
@click.argument("names", nargs=-1, type=click.Choice(list(MATCHES), case_sensitive=False), metavar="[MATCH]...")
@click.option("--deals", type=click.IntRange(min=1), help="Each is played once a seat.  [default: the match's own]")
@click.option("--seats", type=int, help="The rival fills all but one.  [default: the match's own]")
@click.option("--seed", default=0, show_default=True, help="Tune on others: the default is for the record.")
def main(names: tuple[str, ...], deals: int | None, seats: int | None, seed: int) -> None:
    """Play the named matches, or all of them."""
    matches = {name: _with_seats(MATCHES[name], seats) for name in names or MATCHES}
    # A full collection that walked every imported module would be charged to whichever decision it fell in.
    gc.freeze()
    for name, match in matches.items():
        total = deals or match.deals
        *_, tally = track(play(match, seed, total), name, total, console=Console(stderr=True), transient=True)
        click.echo(f"{name}: {total} deals in {match.seats} seatings, seed {seed}")
        click.echo(f"  {match.measure.name}: {_figure(match, tally)}")
        for player, seconds in tally.seconds.items():
            click.echo(f"  {player}, ms of CPU a decision: {_times(seconds)}")


def _with_seats(match: Match, seats: int | None) -> Match:
    if seats is None:
        return match
    if seats not in match.game.seat_counts:
        raise click.BadParameter(f"{match.game.title} is not played with {seats} seats.", param_hint="--seats")
    return replace(match, seats=seats)


def _figure(match: Match, tally: Tally) -> str:
    interval, form = (intervals.of_share, ".1%") if match.measure.is_share else (intervals.of_mean, ".2f")
    if len(tally.earned) < intervals.ENOUGH_DEALS:
        return f"{fmean(tally.earned):{form}} (an interval needs {intervals.ENOUGH_DEALS} deals)"
    low, high = interval(tally.earned)
    return f"{fmean(tally.earned):{form}} (95% interval {low:{form}} to {high:{form}})"


def _times(seconds: list[float]) -> str:
    ms = sorted(1000 * some for some in seconds)
    return f"mean {fmean(ms):.2f}, 99th percentile {ms[len(ms) * 99 // 100]:.2f}, worst {ms[-1]:.2f}"


if __name__ == "__main__":
    main()
