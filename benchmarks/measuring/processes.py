"""What a server uses: its first process together with every process under it."""

from contextlib import suppress

import psutil

MEGABYTE = 1_000_000


def cpu_seconds(pid: int) -> float:
    """User and system time, with that of children which have ended."""
    total = 0.0
    for process in _family(pid):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


def megabytes(pid: int) -> float:
    """Resident memory (RSS). Unlike PSS, it does not fall when another Python on the machine shares its libraries."""
    return sum(process.memory_info().rss for process in _family(pid)) / MEGABYTE


def _family(pid: int) -> list[psutil.Process]:
    first = psutil.Process(pid)
    return [first, *first.children(recursive=True)]
