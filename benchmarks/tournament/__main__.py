"""The tournament's command."""

from dataclasses import replace

import click

from benchmarks.tournament.match import Match, Outcome, outcome, play
from benchmarks.tournament.matches import MATCHES
from domain.games import GAMES
from service.arena.processes import cores
from service.cli.terminal.progress import progress_bar


@click.command(epilog=f"Matches: {', '.join(MATCHES)}.")
@click.argument("names", nargs=-1, type=click.Choice(list(MATCHES), case_sensitive=False), metavar="[MATCH]...")
@click.option("--deals", type=click.IntRange(min=1), help="Each is played once a seat.  [default: the match's own]")
@click.option("--seats", type=int, help="The last rival fills those left over.  [default: the match's own]")
@click.option("--seed", default=0, show_default=True, help="Tune on others: the default is for the record.")
@click.option("--jobs", "-j", type=click.IntRange(min=1), help="Processes to use.  [default: one a core]")
def main(names: tuple[str, ...], deals: int | None, seats: int | None, seed: int, jobs: int | None) -> None:
    """Play the named matches, or all of them."""
    matches = {name: _adjusted(MATCHES[name], seats, deals) for name in names or MATCHES}
    for name, match in matches.items():
        with progress_bar() as bar:
            games = bar.track(play(match, seed, jobs or cores()), match.deals * match.seats, description=name)
            result = outcome(match, seed, games)
        click.echo(f"{name}: {match.deals} deals in {match.seats} seatings, seed {seed}")
        click.echo(f"  {match.measure.name}: {_figure(match, result)}")
        for player, ms in zip(match.players, result.speeds, strict=True):
            if ms:
                times = f"mean {ms.mean:.2f}, 99th percentile {ms.p99:.2f}, worst {ms.worst:.2f}"
                click.echo(f"  {player.name}, ms of CPU a decision: {times}")


def _adjusted(match: Match, seats: int | None, deals: int | None) -> Match:
    game = GAMES[match.game]
    if seats is not None and seats not in game.seat_counts:
        raise click.BadParameter(f"{game.title} is not played with {seats} seats.", param_hint="--seats")
    if seats is not None and seats < len(match.players):
        raise click.BadParameter(f"{len(match.players)} players do not fit in {seats} seats.", param_hint="--seats")
    return replace(match, seats=seats or match.seats, deals=deals or match.deals)


def _figure(match: Match, result: Outcome) -> str:
    form, estimate = ".1%" if match.measure.is_share else ".2f", result.estimate
    if estimate.interval is None:
        return f"{estimate.mean:{form}}"
    low, high = estimate.interval
    return f"{estimate.mean:{form}} (95% interval {low:{form}} to {high:{form}})"


if __name__ == "__main__":
    main()
