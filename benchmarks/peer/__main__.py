"""The side-by-side benchmark's command."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import TextIO

import click

from benchmarks.measuring.report import POSITIVE, hardware, progress
from benchmarks.peer import node
from benchmarks.peer.chart import chart
from benchmarks.peer.contender import Contender
from benchmarks.peer.results import rates_of, show_results
from benchmarks.peer.setups import LENGTHS, SETUPS, started


@click.command(context_settings={"show_default": True})
@click.option("--only", multiple=True, type=click.Choice(list(SETUPS), case_sensitive=False), help="May be repeated.")
@click.option("--length", type=click.Choice(list(LENGTHS), case_sensitive=False), help="The default is both.")
@click.option("--tables", default=16, type=POSITIVE, help="How many play at once.")
@click.option("--runs", default=3, type=POSITIVE, help="Of each setup, in turn.")
@click.option("--seconds", default=5.0, type=click.FloatRange(min=0.1), help="The length of a run.")
@click.option("--spread", type=click.IntRange(min=0), help="Tables start spread over this many moves, or a whole game.")
@click.option("--chart", "svg", type=click.File("w", lazy=True), help="Write a bar chart to this SVG file.")
def main(
    only: tuple[str, ...],
    length: str | None,
    tables: int,
    runs: int,
    seconds: float,
    spread: int | None,
    svg: TextIO | None,
) -> None:
    """Play short and long card games on Kifu and on boardgame.io, and compare them."""
    node.install()
    click.echo(f"{tables} tables, {runs} runs of {seconds:g} s. {hardware()}, Node {node.version()}")
    click.echo("Kifu answers once a move is on disk. boardgame.io answers before it saves.")
    names, groups = [name for name in SETUPS if name in only or not only], {}
    for each in [length] if length else LENGTHS:
        contenders = _measure(names, each, tables, runs, seconds, LENGTHS[each].moves if spread is None else spread)
        show_results(each, contenders)
        groups[LENGTHS[each].label] = {SETUPS[name]: rate for name, rate in rates_of(contenders).items()}
    if svg:
        svg.write(chart(f"Moves a second at {tables} tables", groups))


def _measure(
    names: Sequence[str], length: str, tables: int, runs: int, seconds: float, spread: int
) -> dict[str, Contender]:
    contenders = {name: Contender(partial(started, SETUPS[name], length, tables), spread) for name in names}
    with ExitStack() as stack:
        for name in progress(names, f"Warming up for {length} games"):
            stack.enter_context(closing(contenders[name])).warm_up()
        for name in progress([*names] * runs, f"Playing {length} games"):
            contenders[name].run(seconds)
    return contenders


if __name__ == "__main__":
    main()
