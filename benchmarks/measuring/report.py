"""A benchmark's progress bar, its table of results, and the machine that it ran on."""

import math
import os
import platform
import re
import subprocess
from collections.abc import Iterable, Sequence
from typing import TypeVar

import psutil
from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

Step = TypeVar("Step")


def progress(steps: Iterable[Step], label: str, total: int | None = None) -> Iterable[Step]:
    """The bar is drawn between steps only, so never while something is timed."""
    console = Console(stderr=True)
    return track(
        steps, label, total, auto_refresh=False, console=console, transient=True, disable=not console.is_terminal
    )


def percentile(samples: Iterable[float], rank: int) -> float:
    ordered = sorted(samples)
    return ordered[math.ceil(len(ordered) * rank / 100) - 1]


def show(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """In Markdown, so that it can go into the docs as it is."""
    table = Table(*headings, box=box.MARKDOWN)
    for row in rows:
        table.add_row(*row)
    Console(width=200, markup=False, highlight=False).print(table)


def hardware() -> str:
    described = subprocess.check_output(["lscpu"], text=True, env=os.environ | {"LC_ALL": "C"})
    models = ", ".join(re.findall(r"Model name: +(.+)", described))
    memory = psutil.virtual_memory().total / 2**30
    system = f"{platform.system()} {platform.machine()}"
    return f"{os.cpu_count()} cores ({models}), {memory:.0f} GiB, {system}, Python {platform.python_version()}"
