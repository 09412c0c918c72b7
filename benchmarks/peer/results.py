"""Prints what was measured at one length of game."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median

import click

from benchmarks.measuring.report import percentile, show, verdict
from benchmarks.peer.contender import Contender
from benchmarks.peer.setups import SETUPS, Run

RATIOS: list[tuple[str, str, dict[str, float], dict[str, float]]] = [
    ("kifu", "peer-postgres", {"short": 2.5, "long": 5}, {"short": 4}),
    ("kifu", "peer-files", {"short": 1, "long": 1}, {"short": 2, "long": 2}),
    ("kifu", "peer-memory", {}, {"short": 1, "long": 1}),
    ("kifu-postgres", "peer-postgres", {}, {}),
    ("kifu-signed", "kifu", {"short": 0.8, "long": 0.8}, {}),
    ("kifu-slow-disk", "kifu", {"short": 0.7, "long": 0.7}, {}),
]
"""A setup, the one that it is compared with, the ratio that must be reached at each length, and the one aimed at."""


def rates_of(contenders: Mapping[str, Contender]) -> dict[str, float]:
    return {name: contender.rate for name, contender in contenders.items() if contender.runs}


def show_results(length: str, contenders: Mapping[str, Contender]) -> None:
    rates = rates_of(contenders)
    headings = [length, "moves/s", "range", "median ms", "p99 ms", "CPU ms a move", "database's", "generator", "games"]
    show(headings, ([SETUPS[name].label, f"{rates[name]:,.0f}", *_figures(contenders[name].runs)] for name in rates))
    if ratios := list(_ratios(length, rates)):
        show([length, "against", "ratio", "must reach", "aim"], ratios)
    for name, contender in contenders.items():
        label, runs = SETUPS[name].label, contender.runs
        if syncs := sum(run.delayed_syncs for run in runs):
            click.echo(f"{label}: {syncs:,} syncs were delayed in {sum(len(run.latencies) for run in runs):,} moves.")
        for failure in contender.failures:
            click.echo(f"{label} crashed: {failure}")
        if contender.failures:
            click.echo(f"{label} was started again, and finished {len(runs)} runs.")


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


def _ratios(length: str, rates: Mapping[str, float]) -> Iterator[list[str]]:
    for ours, theirs, must, aim in RATIOS:
        if ours in rates and theirs in rates:
            ratio, goals = rates[ours] / rates[theirs], (must.get(length), aim.get(length))
            verdicts = [f"{goal}×, {verdict(ratio >= goal)}" if goal else "" for goal in goals]
            yield [SETUPS[ours].label, SETUPS[theirs].label, f"{ratio:.2f}×", *verdicts]
