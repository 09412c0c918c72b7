"""Once the faults have stopped, waits for every game to end, fetches what was stored, and runs the checks on it."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.faults import checks
from benchmarks.faults.cluster import Cluster
from benchmarks.faults.outcome import Outcome
from benchmarks.faults.players import Observed, Party
from benchmarks.faults.receiver import NoticeReceiver
from benchmarks.rig.client import RetryingClient
from domain.audit import Report, audited
from domain.audit.tournament import audit_tournament
from service.arena.processes import cores, in_processes
from service.bootstrap import assemble
from service.settings import Settings

_LAST_TABLES_END_WITHIN = 120
_STREAMS_END_WITHIN = 30
# A channel that a killed worker had claimed is free again after a minute.
_NOTICES_COME_WITHIN = 120


class _Ended(NamedTuple):
    record: Any
    observed: Observed


def violations(
    cluster: Cluster, client: RetryingClient, parties: Sequence[Party], receiver: NoticeReceiver, outcome: Outcome
) -> Iterator[str]:
    """Yields a sentence for each violation, and adds what was checked to `outcome`. It stops the Kifu processes."""
    keys = [key["key"] for key in client.got("/v1/keys")["items"]]
    give_up, ended = time.monotonic() + _LAST_TABLES_END_WITHIN, list[_Ended]()
    for party in parties:
        yield from _check_tournaments(client, party, keys, give_up)
        outcome.tournaments += len(party.tournaments)
    for party in parties:
        yield from _check_endings_and_streams(client, party, give_up, ended, outcome)
    records = [table.record for table in ended]
    yield from _check_notices(records, receiver)
    outcome.notices = len(receiver.received)
    if (opened := cluster.stored("table.opened")) != (asked := sum(len(party.observed) for party in parties)):
        yield f"{opened} tables were opened, and the clients asked for {asked}"
    tokens = [person["token"] for party in parties for person in party.people]
    yield from _stop_and_check_logs(cluster, [*tokens, *(record["server_seed"] for record in records)])
    yield from _audit(ended, keys, outcome)
    with closing(assemble(Settings(Path(), database_url=cluster.database_url))) as service:
        yield from checks.of_the_read_models(service)


def _check_endings_and_streams(
    client: RetryingClient, party: Party, give_up: float, ended: list[_Ended], outcome: Outcome
) -> Iterator[str]:
    """Waits for each of the party's tables to end, and adds it to `ended`."""
    for observed in party.observed:
        record = _record(client, observed.table, give_up)
        streamed = party.spectators[observed.table].received(_STREAMS_END_WITHIN if record else 0)
        if record:
            yield from (f"table {observed.table}: {violation}" for violation in checks.of_a_stream(record, streamed))
            outcome.streamed += len(streamed)
            ended.append(_Ended(record, observed))
        else:
            yield f"table {observed.table} never ended"


def _stop_and_check_logs(cluster: Cluster, secrets: Sequence[str]) -> Iterator[str]:
    for process in (*cluster.nodes, *cluster.workers):
        if status := process.stop():
            yield f"a process ended with status {status}"
        yield from checks.of_a_log(process.log, secrets)


def _audit(ended: Sequence[_Ended], keys: Sequence[str], outcome: Outcome) -> Iterator[str]:
    """Uses every core, since running the strong bots again takes as long as their games did."""
    reports = in_processes(partial(_report_of, keys), ended, cores())
    for (record, observed), report in zip(ended, reports, strict=True):
        for violation in checks.of_a_table(record, observed, report):
            yield f"table {observed.table}: {violation}"
        outcome.count(record, observed, report)


def _report_of(keys: Sequence[str], table: _Ended) -> Report:
    return checks.full_audit(table.record, table.observed, keys)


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
