"""Collects the metrics for a scrape: the counters, and gauges that are measured at that moment."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import get_args

from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from domain.canonical import SECOND
from projections.read_models.due import DueWork, Kind
from projections.read_models.follower import Follower
from service.monitoring.metrics import Metrics
from service.realtime.subscriptions import Subscriptions
from service.storage.database import UNAVAILABLE


@dataclass(frozen=True, eq=False)
class Scrape(Collector):
    metrics: Metrics
    subscriptions: Subscriptions
    follower: Follower
    due: DueWork
    now: Callable[[], int]

    def collect(self) -> Iterator[Metric]:
        yield from self.metrics.registry.collect()
        waiters = len(self.subscriptions)
        yield GaugeMetricFamily("kifu_waiters", "Long-polls and streams that this process holds.", waiters)
        try:
            stored = [self._lag(), self._overdue()]
        except UNAVAILABLE:
            stored = []
        yield from stored
        yield GaugeMetricFamily("kifu_database_up", "1 if this scrape could use the database.", bool(stored))

    def _lag(self) -> Metric:
        position = self.follower.position()
        lag = self.follower.log_end() - position
        return GaugeMetricFamily("kifu_read_model_lag_events", "How far the read models are behind the log.", lag)

    def _overdue(self) -> Metric:
        """Measures the oldest due work. The query catches up with the log, so it works with no worker running."""
        now = self.now()
        overdue = GaugeMetricFamily("kifu_overdue_seconds", "How long the oldest due work has waited.", labels=["kind"])
        for kind in get_args(Kind):
            overdue.add_metric([kind], sum(now - work.at for work in self.due.by(kind, now, limit=1)) / SECOND)
        return overdue
