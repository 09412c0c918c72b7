"""A benchmark's progress bar, its table of results, and the machine that it ran on."""

import math
import os
import platform
import re
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from statistics import median
from typing import TypeVar

import click
import psutil
from msgspec import Struct
from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

Step = TypeVar("Step")

POSITIVE = click.IntRange(min=1)


class Figure(Struct, frozen=True):
    """One measured value. An `int` is printed as a count."""

    what: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    def row(self) -> list[str]:
        decimals = 0 if isinstance(self.value, int) or self.value >= 100 else 2
        shown = [self.what, f"{self.value:,.{decimals}f}{self.unit}"]
        if self.at_most is not None:
            return [*shown, f"at most {self.at_most:,g}{self.unit}", verdict(self.value <= self.at_most)]
        if self.at_least is not None:
            return [*shown, f"at least {self.at_least:,g}{self.unit}", verdict(self.value >= self.at_least)]
        return shown


def verdict(met: bool) -> str:
    return "met" if met else "missed"


def show_figures(title: str, figures: Iterable[Figure]) -> None:
    show([title, "figure", "target", ""], (figure.row() for figure in figures))


def progress(steps: Iterable[Step], label: str, total: int | None = None) -> Iterable[Step]:
    """Shows a progress bar. It is drawn only between steps, so never while something is timed."""
    console = Console(stderr=True)
    return track(
        steps, label, total, auto_refresh=False, console=console, transient=True, disable=not console.is_terminal
    )


def percentile(samples: Iterable[float], rank: int) -> float:
    ordered = sorted(samples)
    return ordered[math.ceil(len(ordered) * rank / 100) - 1]


def show(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Prints the figures as a Markdown table, which can be pasted into the docs."""
    table = Table(*headings, box=box.MARKDOWN)
    for row in rows:
        table.add_row(*row)
    Console(width=200, markup=False, highlight=False).print(table)


def hardware() -> str:
    described = subprocess.check_output(["lscpu"], text=True, env=os.environ | {"LC_ALL": "C"})
    models = ", ".join(re.findall(r"Model name: +(.+)", described))
    memory = psutil.virtual_memory().total / 2**30
    system = f"{platform.system()} {platform.machine()}"
    machine = f"{os.cpu_count()} cores ({models}), {memory:.0f} GiB, a disk that syncs in {_sync_ms():.2f} ms"
    return f"{machine}, {system}, Python {platform.python_version()}"


def _sync_ms() -> float:
    """Returns the median time to append and sync a page in the temporary folder, which holds the servers' data."""
    took = []
    with tempfile.TemporaryFile(buffering=0) as file:
        for _ in range(25):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file)
            took.append(1000 * (time.perf_counter() - began))
    return median(took)
