"""Measures whether the server's memory stays constant over ten times as many moves."""

from collections.abc import Iterator

from benchmarks.measuring.client import play_flat_out
from benchmarks.measuring.installation import new_installation
from benchmarks.measuring.processes import memory
from benchmarks.measuring.report import Figure, progress

LEVEL_WITHIN = 1.1


def measure(usual: int) -> Iterator[Figure]:
    used = []
    with new_installation() as installation, installation.serving() as server:
        for _ in progress(range(10), "Playing"):
            play_flat_out(installation, server, usual)
            used.append(memory(server.process.pid).rss)
        yield Figure("entries stored", installation.service.read_models.follower.log_end())
    for tenths in (1, 2, 5, 10):
        yield Figure(f"RSS after {tenths * usual:,} moves", used[tenths - 1], " MB")
    yield Figure("ratio of the last to the first", used[-1] / used[0], "×", at_most=LEVEL_WITHIN)
