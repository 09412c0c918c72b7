"""The checks after a fault run. Each yields a sentence for every violation."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from benchmarks.faults.players import Observed
from domain.audit import Report, audit
from service.bootstrap import Service

_UNFORESEEN = {"request_failed", "task_failed", "thread_failed", "crashed", "table_damaged"}


def full_audit(record: Any, observed: Observed, keys: Collection[str]) -> Report:
    return audit(record, observed.receipts, keys, bots="all")


def of_a_table(record: Any, observed: Observed, report: Report) -> Iterator[str]:
    yield from observed.violations
    for check in report.checks:
        if not check.ok:
            yield f"{check.name} fails at entry {check.n}: {check.detail}"
    moves = [entry for entry in record["entries"] if entry["type"] == "moved"]
    for (seat, decision), times in Counter((move["seat"], move["decision"]) for move in moves).items():
        if times > 1:
            yield f"seat {seat} answered decision {decision} {times} times"
    receipted = {receipt["n"] for receipt in observed.receipts if "move" in receipt}
    for move in moves:
        if move["by"] == "player" and move["n"] not in receipted:
            yield f"entry {move['n']} is a move that its player was told had failed"
        if move["by"] == "player" and move.get("signed") != observed.signed.get((move["seat"], move["decision"])):
            yield f"entry {move['n']} does not hold the signature that its player sent"
        if move["by"] == "timeout" and move["at"] < observed.deadlines.get((move["seat"], move["decision"]), ""):
            yield f"entry {move['n']} is a timeout before the deadline that its player was shown"
        planned = observed.planned.get(asked := (move["seat"], move["decision"]))
        if planned and move["action"] != planned and move["at"] < observed.deadlines[asked]:
            yield f"entry {move['n']} is not the move that its player had planned"


def of_the_notices(records: Sequence[Any], received: Sequence[tuple[str, Any]]) -> Iterator[str]:
    """A notice may come more than once, but always under one id. Every player must hear that their game has ended."""
    ids: dict[tuple[object, ...], set[str]] = {}
    for message_id, body in received:
        about = body["data"]
        ids.setdefault((body["type"], about["table"], about["player"], about.get("decision")), set()).add(message_id)
    for (event, table, *_), own in ids.items():
        if len(own) > 1:
            yield f"table {table}: a notice of {event} came under {len(own)} ids"
    for record in records:
        for entry in record["entries"]:
            if entry["type"] == "joined" and ("table.ended", record["table"], entry["player"], None) not in ids:
                yield f"table {record['table']}: seat {entry['seat']} was not told of its end"


def of_a_stream(record: Any, streamed: list[tuple[int, str]]) -> Iterator[str]:
    stored = [(entry["n"], entry["hash"]) for entry in record["entries"]]
    if streamed != stored:
        yield f"a stream's {len(streamed)} events are not the record's {len(stored)} entries, once each and in order"


def of_the_read_models(service: Service) -> Iterator[str]:
    followed = _read_models(service)
    service.read_models.follower.reset()
    for name, rebuilt in _read_models(service).items():
        if rebuilt != followed[name]:
            yield f"the read model {name} differs from its rebuild"


def _read_models(service: Service) -> dict[str, Sequence[object]]:
    service.read_models.follower.catch_up()
    tables = [table for model in service.read_models.follower.projections for table in model.metadata.sorted_tables]
    with service.database.reading() as db:
        return {table.name: db.execute(table.select().order_by(*table.primary_key)).all() for table in tables}


def of_a_log(log: str, secrets: Collection[str]) -> Iterator[str]:
    if any(secret in log for secret in secrets):
        yield "a log holds a secret"
    for line in log.splitlines():
        try:
            logged = json.loads(line)
        except ValueError:
            yield f"a line of a log is not JSON: {line}"
        else:
            if logged["event"] in _UNFORESEEN or logged["level"] == "critical" or logged.get("exception"):
                yield f"something unforeseen was logged: {line}"
