"""Measures the CPU time and memory of a server's first process and all its descendants."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

MEGABYTE = 1_000_000


def cpu_seconds(pid: int) -> float:
    """Returns user and system time, including that of children which have ended."""
    total = 0.0
    for process in _family(pid):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


class Memory(NamedTuple):
    """Memory in megabytes. RSS counts a shared page once for each process that maps it, and PSS divides it up."""

    rss: float
    pss: float


def memory(pid: int) -> Memory:
    used = [process.memory_full_info() for process in _family(pid)]
    return Memory(sum(each.rss for each in used) / MEGABYTE, sum(each.pss for each in used) / MEGABYTE)


def peak_rss(pid: int) -> float:
    """Returns the sum of each living process's highest RSS so far, in megabytes. The kernel misses no short peak."""
    kibibytes = 0
    for process in _family(pid):
        with suppress(FileNotFoundError, ProcessLookupError):
            status = Path(f"/proc/{process.pid}/status").read_text(encoding="utf-8")
            kibibytes += sum(map(int, re.findall(r"VmHWM:\s+(\d+)", status)))
    return 1024 * kibibytes / MEGABYTE


def _family(pid: int) -> list[psutil.Process]:
    first = psutil.Process(pid)
    return [first, *first.children(recursive=True)]
