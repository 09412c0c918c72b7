"""How things stand at the moment of a scrape, beside what `service.metrics` has counted."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import get_args

import sqlalchemy as sa
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from domain.canonical import SECOND
from projections.read_models.due import Kind
from projections.read_models.follower import positions
from service.bootstrap import Service
from service.storage.database import UNAVAILABLE


@dataclass(frozen=True, eq=False)
class Scrape(Collector):
    service: Service

    def collect(self) -> Iterator[Metric]:
        yield from self.service.metrics.registry.collect()
        waiters = len(self.service.switchboard)
        yield GaugeMetricFamily("kifu_waiters", "Long-polls and streams that this process holds.", waiters)
        try:
            stored = [self._lag(), self._overdue()]
        except UNAVAILABLE:
            stored = []
        yield from stored
        yield GaugeMetricFamily("kifu_database_up", "1 if this scrape could use the database.", bool(stored))

    def _lag(self) -> Metric:
        with self.service.database.reading() as db:
            reached = db.execute(sa.select(positions.c.follower, positions.c.position)).all()
        end = self.service.read_models.log_end()
        lags = ((follower, end - position) for follower, position in reached)
        return _family("kifu_read_model_lag_events", "How far a follower is behind the log.", "follower", lags)

    def _overdue(self) -> Metric:
        # With every worker gone nothing else would, and that is when this matters.
        self.service.read_models.catch_up()
        now, due = self.service.now(), self.service.due
        overdue = ((kind, sum(now - work.at for work in due.by(kind, now, 1)) / SECOND) for kind in get_args(Kind))
        return _family("kifu_overdue_seconds", "How long the oldest due work has waited.", "kind", overdue)


def _family(name: str, description: str, label: str, readings: Iterable[tuple[str, float]]) -> Metric:
    family = GaugeMetricFamily(name, description, labels=[label])
    for labelled, reading in readings:
        family.add_metric([labelled], reading)
    return family
