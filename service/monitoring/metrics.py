"""The service's Prometheus counters and histograms. No label names a player or a table."""

from collections.abc import Sequence

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector

from domain.table.aggregate import Table
from domain.table.entries import AnyEntry, Moved


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        self.moves = Counter("kifu_moves", "Moves stored by this process.", ["game", "by"], registry=registry)
        self.refusals = Counter("kifu_refusals", "Requests refused.", ["code"], registry=registry)
        self.bot_faults = Counter(
            "kifu_bot_faults", "Bots that raised or overran.", ["game", "kind"], registry=registry
        )
        self.tasks = Counter("kifu_tasks", "Tasks run by this process.", ["task", "outcome"], registry=registry)
        self.latency = Histogram(
            "kifu_request_seconds",
            "Time to answer a request that does not wait for a change.",
            ["operation"],
            buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
            registry=registry,
        )
        ProcessCollector(registry=registry)

    def count_moves(self, table: Table, entries: Sequence[AnyEntry]) -> None:
        for entry in entries:
            if isinstance(entry, Moved):
                self.moves.labels(table.game.id, entry.by).inc()

    def count_bot_fault(self, game: str, kind: str) -> None:
        self.bot_faults.labels(game, kind).inc()
