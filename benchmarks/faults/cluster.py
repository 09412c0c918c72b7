"""A cluster of two API nodes, two workers, PostgreSQL and Redis, and the faults to inject into it."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from random import Random

import psycopg

from benchmarks.rig.kifu import Kifu, started_together
from benchmarks.rig.link import Direction, Link
from benchmarks.rig.seeds import seeded_kifu
from benchmarks.rig.servers import Postgres, Redis
from domain.canonical import SECOND
from domain.table.clocks import DOWN_AFTER

_CUTS: tuple[tuple[Direction, ...], ...] = (("requests", "replies"), ("requests",), ("replies",))


@dataclass(frozen=True)
class Cluster:
    postgres: Postgres
    redis: Redis
    database_url: str
    nodes: Sequence[Kifu]
    workers: Sequence[Kifu]
    links: Sequence[Link]
    """The network between PostgreSQL and each of two machines. Each machine runs a node and a worker."""

    def stored(self, topic: str) -> int:
        with psycopg.connect(self.database_url) as connection:
            ((count,),) = connection.execute("SELECT count(*) FROM stored_events WHERE topic = %s", [topic])
        return int(count)


@contextmanager
def started() -> Iterator[Cluster]:
    """Starts a cluster. Its four Kifu processes start at once, on an empty database."""
    with Postgres() as postgres, Redis() as redis, Link(postgres.port) as one, Link(postgres.port) as other:
        url, links = postgres.new_database(), (one, other)

        def kifu(link: Link, *arguments: str) -> Kifu:
            return Kifu(
                *arguments,
                command=seeded_kifu(),
                database_url=url.replace(f":{postgres.port}/", f":{link.port}/"),
                broker_url=redis.url,
                think_ms=20,
                thinkers=1,
                webhook_addresses="any",
            )

        nodes, workers = (
            [kifu(link, "serve", "--no-worker") for link in links],
            [kifu(link, "worker") for link in links],
        )
        with started_together(*nodes, *workers):
            yield Cluster(postgres, redis, url, nodes, workers, links)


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


def cut_one_machine_off(cluster: Cluster, rng: Random) -> None:
    _cut([rng.choice(cluster.links)], rng)


def cut_postgres_off(cluster: Cluster, rng: Random) -> None:
    _cut(cluster.links, rng)


def kill_both_nodes(cluster: Cluster, rng: Random) -> None:
    """Kills both API nodes for long enough to count as an outage."""
    for node in cluster.nodes:
        node.kill()
    time.sleep(DOWN_AFTER / SECOND + rng.uniform(0, 2))
    for node in cluster.nodes:
        node.start()


def _cut(links: Sequence[Link], rng: Random) -> None:
    """With only the replies cut, a commit is stored and its writer is not told."""
    directions = rng.choice(_CUTS)
    with ExitStack() as cuts:
        for link in links:
            cuts.enter_context(link.cut(*directions, reset=rng.random() < 0.5))
        time.sleep(rng.uniform(1, 8))


def _kill(process: Kifu) -> None:
    process.kill()
    process.start()


def _freeze(process: Kifu, rng: Random) -> None:
    process.signal(signal.SIGSTOP)
    time.sleep(rng.uniform(0.5, 5))
    process.signal(signal.SIGCONT)


Fault = Callable[[Cluster, Random], None]

QUICK_FAULTS: tuple[Fault, ...] = (
    kill_node,
    kill_worker,
    freeze_node,
    freeze_worker,
    empty_redis,
    crash_postgres,
    cut_one_machine_off,
)
ALL_FAULTS: tuple[Fault, ...] = (*QUICK_FAULTS * 3, freeze_postgres, cut_postgres_off, kill_both_nodes)
