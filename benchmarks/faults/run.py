"""Runs one fault run, from an empty database to the final checks."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from random import Random
from threading import Event

from benchmarks.faults import final_checks
from benchmarks.faults.cluster import Fault, started
from benchmarks.faults.outcome import Outcome
from benchmarks.faults.players import Party
from benchmarks.faults.receiver import NoticeReceiver
from benchmarks.rig.client import RetryingClient


@dataclass(frozen=True)
class Plan:
    """The size of a run, which goes on until both `faults` and `moves` are reached.

    The seed fixes the faults and the tables' settings, but not the timing.
    """

    seed: int
    kinds: Sequence[Fault]
    faults: int
    moves: int
    parties: int
    calm_seconds: float
    """The longest pause between faults."""


def run(plan: Plan, report: Callable[[str], None] = lambda news: None) -> Outcome:
    rng, stop, outcome = Random(plan.seed), Event(), Outcome()
    with NoticeReceiver() as receiver, started() as cluster:
        urls = [node.url for node in cluster.nodes]
        parties = [Party(number, urls, receiver.url, Random(rng.random()), stop) for number in range(plan.parties)]
        with ThreadPoolExecutor(plan.parties) as threads:
            playing = [threads.submit(party.play) for party in parties]
            try:
                for fault in _faults(plan, rng):
                    time.sleep(rng.uniform(plan.calm_seconds / 2, plan.calm_seconds))
                    moves, faults = cluster.stored("table.moved"), outcome.faults.total()
                    if (faults >= plan.faults and moves >= plan.moves) or any(party.done() for party in playing):
                        break
                    report(f"{moves:,} moves; fault {faults + 1}: {fault.__name__}")
                    fault(cluster, rng)
                    outcome.faults[fault.__name__] += 1
            finally:
                stop.set()
        outcome.violations += [f"a client gave up: {party.exception()!r}" for party in playing if party.exception()]
        for party in parties:
            outcome.retries += party.client.retries
            party.client.close()
        report("Checking what was stored")
        with closing(RetryingClient(urls, rng, patience=30)) as client:
            outcome.violations += final_checks.violations(cluster, client, parties, receiver, outcome)
    return outcome


def _faults(plan: Plan, rng: Random) -> Iterator[Fault]:
    while True:
        yield from rng.sample(plan.kinds, len(plan.kinds))
