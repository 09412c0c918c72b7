"""The side-by-side benchmark's command."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from statistics import median
from typing import TextIO

import click

from benchmarks.measuring.report import POSITIVE, hardware, percentile, progress, show, verdict
from benchmarks.peer import node
from benchmarks.peer.chart import chart
from benchmarks.peer.setups import SETUPS, Run, started

RATIOS = [
    ("kifu", "peer-postgres", 2, 3),
    ("kifu", "peer-files", None, 1),
    ("kifu", "peer-memory", None, 1),
    ("kifu-postgres", "peer-postgres", 1, 2),
]
"""Kifu's setup, the peer's, the ratio that must be reached, and the one aimed at."""


@click.command(context_settings={"show_default": True})
@click.option("--only", multiple=True, type=click.Choice(list(SETUPS), case_sensitive=False), help="May be repeated.")
@click.option("--tables", default=16, type=POSITIVE, help="How many play at once.")
@click.option("--runs", default=5, type=POSITIVE, help="Of each setup, in turn.")
@click.option("--seconds", default=8, type=POSITIVE, help="The length of a run.")
@click.option("--spread", default=600, type=click.IntRange(min=0), help="Tables start spread over this many moves.")
@click.option("--chart", "svg", type=click.File("w", lazy=True), help="Write a bar chart to this SVG file.")
def main(only: tuple[str, ...], tables: int, runs: int, seconds: int, spread: int, svg: TextIO | None) -> None:
    """Play Hearts on Kifu and on boardgame.io, and compare them."""
    node.install()
    results = _measure([name for name in SETUPS if name in only or not only], tables, runs, seconds, spread)
    rates = {name: median(run.rate for run in made) for name, made in results.items()}
    click.echo(f"{tables} tables, {runs} runs of {seconds} s. {hardware()}, Node {node.version()}")
    headings = ["setup", "moves/s", "range", "median ms", "p99 ms", "CPU ms a move", "database's", "generator", "games"]
    show(headings, ([SETUPS[name].label, f"{rates[name]:,.0f}", *_figures(made)] for name, made in results.items()))
    if ratios := list(_ratios(rates)):
        show(["Kifu", "against", "ratio", "must reach", "aim"], ratios)
    click.echo("Kifu answers once a move is on disk. boardgame.io answers before it saves.")
    if svg:
        svg.write(chart(f"Moves a second at {tables} tables of Hearts", {SETUPS[name]: rates[name] for name in rates}))


def _measure(names: Sequence[str], tables: int, runs: int, seconds: int, spread: int) -> dict[str, list[Run]]:
    results: dict[str, list[Run]] = {name: [] for name in names}
    with ExitStack() as stack:
        contenders = {}
        for name in progress(names, "Warming up"):
            contenders[name] = stack.enter_context(started(SETUPS[name], tables))
            contenders[name].spread(spread)
        for name in progress([*names] * runs, "Playing"):
            results[name].append(contenders[name].run(seconds))
    return results


def _figures(runs: Sequence[Run]) -> list[str]:
    def cpu(*parts: str) -> str:
        return f"{median(1000 * sum(run.cpu.get(part, 0) for part in parts) / len(run.latencies) for run in runs):.2f}"

    rates, latencies = [run.rate for run in runs], [latency for run in runs for latency in run.latencies]
    return [
        f"{min(rates):,.0f} to {max(rates):,.0f}",
        f"{median(latencies):.1f}",
        f"{percentile(latencies, 99):.1f}",
        cpu("server", "database"),
        cpu("database") if "database" in runs[0].cpu else "",
        cpu("generator"),
        str(sum(run.games for run in runs)),
    ]


def _ratios(rates: Mapping[str, float]) -> Iterator[list[str]]:
    for ours, theirs, must, aim in RATIOS:
        if ours in rates and theirs in rates:
            ratio = rates[ours] / rates[theirs]
            goals = [f"{goal}×, {verdict(ratio >= goal)}" if goal else "" for goal in (must, aim)]
            yield [SETUPS[ours].label, SETUPS[theirs].label, f"{ratio:.2f}×", *goals]


if __name__ == "__main__":
    main()
