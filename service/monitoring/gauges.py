"""How things stand at the moment of a scrape, beside what `service.monitoring.metrics` has counted."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from domain.canonical import SECOND
from projections.read_models.due import Kind
from service.bootstrap import Service
from service.storage.database import UNAVAILABLE


@dataclass(frozen=True, eq=False)
class Scrape(Collector):
    service: Service

    def collect(self) -> Iterator[Metric]:
        yield from self.service.metrics.registry.collect()
        waiters = len(self.service.subscriptions)
        yield GaugeMetricFamily("kifu_waiters", "Long-polls and streams that this process holds.", waiters)
        try:
            stored = [self._lag(), self._overdue()]
        except UNAVAILABLE:
            stored = []
        yield from stored
        yield GaugeMetricFamily("kifu_database_up", "1 if this scrape could use the database.", bool(stored))

    def _lag(self) -> Metric:
        position = self.service.read_models.position()
        lag = self.service.read_models.log_end() - position
        return GaugeMetricFamily("kifu_read_model_lag_events", "How far the read models are behind the log.", lag)

    def _overdue(self) -> Metric:
        # With every worker gone nothing else would, and that is when this matters.
        self.service.read_models.catch_up()
        now, due = self.service.now(), self.service.due
        overdue = GaugeMetricFamily("kifu_overdue_seconds", "How long the oldest due work has waited.", labels=["kind"])
        for kind in get_args(Kind):
            overdue.add_metric([kind], sum(now - work.at for work in due.by(kind, now, limit=1)) / SECOND)
        return overdue
