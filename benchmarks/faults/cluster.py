"""A cluster of two API nodes, two workers, PostgreSQL and Redis, and the faults to inject into it."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

import psycopg

from benchmarks.rig.kifu import Kifu, started_together
from benchmarks.rig.seeds import seeded_kifu
from benchmarks.rig.servers import Postgres, Redis
from domain.canonical import SECOND
from domain.table.clocks import DOWN_AFTER


@dataclass(frozen=True)
class Cluster:
    postgres: Postgres
    redis: Redis
    database_url: str
    nodes: Sequence[Kifu]
    workers: Sequence[Kifu]

    def stored(self, topic: str) -> int:
        with psycopg.connect(self.database_url) as connection:
            ((count,),) = connection.execute("SELECT count(*) FROM stored_events WHERE topic = %s", [topic])
        return int(count)


@contextmanager
def started() -> Iterator[Cluster]:
    """Starts a cluster. Its four Kifu processes start at once, on an empty database."""
    with Postgres() as postgres, Redis() as redis:
        url = postgres.new_database()

        def kifu(*arguments: str) -> Kifu:
            return Kifu(
                *arguments, command=seeded_kifu(), database_url=url, broker_url=redis.url, think_ms=20, thinkers=1
            )

        nodes, workers = [kifu("serve", "--no-worker") for _ in range(2)], [kifu("worker") for _ in range(2)]
        with started_together(*nodes, *workers):
            yield Cluster(postgres, redis, url, nodes, workers)


def kill_node(cluster: Cluster, rng: Random) -> None:
    _kill(rng.choice(cluster.nodes))


def kill_worker(cluster: Cluster, rng: Random) -> None:
    _kill(rng.choice(cluster.workers))


def freeze_node(cluster: Cluster, rng: Random) -> None:
    _freeze(rng.choice(cluster.nodes), rng)


def freeze_worker(cluster: Cluster, rng: Random) -> None:
    _freeze(rng.choice(cluster.workers), rng)


def empty_redis(cluster: Cluster, rng: Random) -> None:
    with cluster.redis.down():
        time.sleep(rng.uniform(0, 2))


def crash_postgres(cluster: Cluster, rng: Random) -> None:
    with cluster.postgres.down():
        time.sleep(rng.uniform(0, 2))


def freeze_postgres(cluster: Cluster, rng: Random) -> None:
    with cluster.postgres.frozen():
        time.sleep(rng.uniform(1, 8))


def kill_both_nodes(cluster: Cluster, rng: Random) -> None:
    """Kills both API nodes for long enough to count as an outage."""
    for node in cluster.nodes:
        node.kill()
    time.sleep(DOWN_AFTER / SECOND + rng.uniform(0, 2))
    for node in cluster.nodes:
        node.start()


def _kill(process: Kifu) -> None:
    process.kill()
    process.start()


def _freeze(process: Kifu, rng: Random) -> None:
    process.signal(signal.SIGSTOP)
    time.sleep(rng.uniform(0.5, 5))
    process.signal(signal.SIGCONT)


Fault = Callable[[Cluster, Random], None]

QUICK_FAULTS: tuple[Fault, ...] = (kill_node, kill_worker, freeze_node, freeze_worker, empty_redis, crash_postgres)
ALL_FAULTS: tuple[Fault, ...] = (*QUICK_FAULTS * 3, freeze_postgres, kill_both_nodes)
