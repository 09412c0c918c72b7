import sys
import time
from functools import partial

import click

from benchmarks.faults.cluster import ALL_FAULTS
from benchmarks.faults.run import Plan, run


@click.command()
@click.option("--seed", default=1, show_default=True)
@click.option("--moves", default=250_000, show_default=True, help="Go on until at least this many are stored.")
@click.option("--faults", default=400, show_default=True, help="And until at least this many have struck.")
@click.option("--parties", default=24, show_default=True, help="How many tables are played at once.")
def main(seed: int, moves: int, faults: int, parties: int) -> None:
    """Play all four games while the processes and the network under them fail, and then check that nothing was lost."""
    began = time.monotonic()
    outcome = run(Plan(seed, ALL_FAULTS, faults, moves, parties, calm_seconds=7), partial(click.echo, err=True))
    click.echo(f"seed {seed}, {(time.monotonic() - began) / 60:.0f} minutes")
    for name in ("faults", "tables", "endings", "entries", "moves", "retries"):
        counts = getattr(outcome, name)
        click.echo(f"{counts.total():,} {name}: " + ", ".join(f"{n:,} {kind}" for kind, n in counts.most_common()))
    click.echo(f"{outcome.tournaments:,} tournaments verified")
    click.echo(f"{outcome.receipts:,} receipts, {outcome.signatures:,} players' signatures checked")
    click.echo(f"{outcome.streamed:,} streamed entries and {outcome.notices:,} notices checked")
    click.echo(f"{outcome.bots['checked']:,} bots' moves checked, and {outcome.bots['unchecked']:,} named no maker")
    click.echo("\n".join(outcome.violations) or "Nothing was lost, and every check holds.")
    sys.exit(bool(outcome.violations))


if __name__ == "__main__":
    main()
