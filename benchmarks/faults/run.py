"""Runs one fault run, from an empty database to the final checks."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from threading import Event
from typing import Any

from benchmarks.faults import checks
from benchmarks.faults.cluster import Cluster, Fault, started
from benchmarks.faults.players import Observed, Party
from benchmarks.faults.receiver import NoticeReceiver
from benchmarks.rig.client import RetryingClient
from domain.audit import Report, audited
from domain.audit.tournament import audit_tournament
from service.bootstrap import assemble
from service.settings import Settings

_LAST_TABLES_END_WITHIN = 120
_STREAMS_END_WITHIN = 30
# A channel that a killed worker had claimed is free again after a minute.
_NOTICES_COME_WITHIN = 120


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


@dataclass
class Outcome:
    faults: Counter[str] = field(default_factory=Counter)
    tables: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    entries: Counter[str] = field(default_factory=Counter)
    moves: Counter[str] = field(default_factory=Counter)
    retries: Counter[str] = field(default_factory=Counter)
    bots: Counter[str] = field(default_factory=Counter)
    receipts: int = 0
    signatures: int = 0
    streamed: int = 0
    notices: int = 0
    tournaments: int = 0
    violations: list[str] = field(default_factory=list)

    def count(self, record: Any, observed: Observed, report: Report) -> None:
        entries = record["entries"]
        self.tables[entries[0]["game"]] += 1
        self.endings[entries[-1]["result"]["reason"]] += 1
        self.entries.update(entry["type"] for entry in entries)
        self.moves.update(entry["by"] for entry in entries if entry["type"] == "moved")
        self.bots.update(checked=report.bots.checked, unchecked=report.bots.unchecked)
        self.signatures += sum("signed" in entry for entry in entries)
        self.receipts += len(observed.receipts)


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
        with closing(RetryingClient(urls, rng, patience=30)) as client:
            outcome.violations += _check_run(cluster, client, parties, receiver, outcome)
    return outcome


def _faults(plan: Plan, rng: Random) -> Iterator[Fault]:
    while True:
        yield from rng.sample(plan.kinds, len(plan.kinds))


def _check_run(
    cluster: Cluster, client: RetryingClient, parties: Sequence[Party], receiver: NoticeReceiver, outcome: Outcome
) -> Iterator[str]:
    keys = [key["key"] for key in client.got("/v1/keys")["items"]]
    secrets = [person["token"] for party in parties for person in party.people]
    give_up = time.monotonic() + _LAST_TABLES_END_WITHIN
    for party in parties:
        yield from _check_tournaments(client, party, keys, give_up)
        outcome.tournaments += len(party.tournaments)
    tables = [observed for party in parties for observed in party.observed]
    spectators = {table: spectator for party in parties for table, spectator in party.spectators.items()}
    records = []
    for observed in tables:
        if record := _record(client, observed.table, give_up):
            report = checks.full_audit(record, observed, keys)
            received = spectators[observed.table].received(_STREAMS_END_WITHIN)
            for violation in (*checks.of_a_table(record, observed, report), *checks.of_a_stream(record, received)):
                yield f"table {observed.table}: {violation}"
            outcome.count(record, observed, report)
            outcome.streamed += len(received)
            secrets.append(record["server_seed"])
            records.append(record)
        else:
            spectators[observed.table].received(within=0)
            yield f"table {observed.table} never ended"
    yield from _check_notices(records, receiver)
    outcome.notices = len(receiver.received)
    if (opened := cluster.stored("table.opened")) != len(tables):
        yield f"{opened} tables were opened, and the clients asked for {len(tables)}"
    for party in parties:
        outcome.retries += party.client.retries
        party.client.close()
    for process in (*cluster.nodes, *cluster.workers):
        if status := process.stop():
            yield f"a process ended with status {status}"
        yield from checks.of_a_log(process.log, secrets)
    with closing(assemble(Settings(Path(), database_url=cluster.database_url))) as service:
        yield from checks.of_the_read_models(service)


def _check_tournaments(client: RetryingClient, party: Party, keys: Sequence[str], give_up: float) -> Iterator[str]:
    """Waits for the party's tournaments to end by their clocks, and has it watch the tables that it never reached."""
    for tournament in party.tournaments:
        path = f"/v1/tournaments/{tournament}"
        while (view := client.got(path))["status"] != "finished" and time.monotonic() < give_up:
            time.sleep(0.5)
        for table in view["tables"]:
            if table["id"] not in party.spectators:
                party.watch(table["id"])
        if view["status"] != "finished":
            yield f"tournament {tournament} never ended"
        elif not audit_tournament(client.got(f"{path}/record"), audited, keys).ok:
            yield f"tournament {tournament} does not verify"


def _check_notices(records: Sequence[Any], receiver: NoticeReceiver) -> list[str]:
    give_up = time.monotonic() + _NOTICES_COME_WITHIN
    while (violations := list(checks.of_the_notices(records, receiver.received))) and time.monotonic() < give_up:
        time.sleep(1)
    return violations


def _record(client: RetryingClient, table: str, give_up: float) -> Any:
    while (view := client.got(f"/v1/tables/{table}"))["status"] != "finished":
        if time.monotonic() > give_up:
            return None
        client.got(f"/v1/tables/{table}?after={view['n']}&wait=2")
    return client.got(f"/v1/tables/{table}/record")
