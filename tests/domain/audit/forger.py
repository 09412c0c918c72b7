"""Forges records as an operator could, who holds the server's seed and key and can rebuild the chain and seal."""

import hmac

import msgspec
import rfc8785

from domain.audit import audit
from domain.canonical import SECOND, millis, stamp
from domain.store.events import TableEvent
from domain.table.draft import Draft
from tests.support.in_memory import KEY


def resealed(record, key=KEY):
    seed, previous = bytes.fromhex(record["server_seed"]), bytes(32)
    for entry in record["entries"]:
        entry.pop("hash", None)
        previous = hmac.digest(seed, b"chain:" + previous + rfc8785.dumps(entry), "sha256")
        entry["hash"] = previous.hex()
    seal = key.receipt(record["table"], len(record["entries"]), previous.hex())
    return record | {"seal": msgspec.to_builtins(seal)}


def changed(record, n, /, **fields):
    record["entries"][n - 1] |= fields
    return resealed(record)


def ending_with(record, n, *entries):
    """Returns the record up to entry `n`, followed by these entries, which default to the same time."""
    at = record["entries"][n - 1]["at"]
    added = [{"n": number, "at": at} | entry for number, entry in enumerate(entries, n + 1)]
    return resealed(record | {"entries": record["entries"][:n] + added})


def store_unchecked(driver, kind, *contents):
    """Stores an entry without checking it, so that the game goes on from it. Returns its number."""
    draft = Draft(driver.table, driver.app.clock())
    draft.add(kind, *contents)
    driver.tables.events.put([TableEvent(driver.id, draft.table.n, draft.table.game, draft.entries[0])])
    return draft.table.n


def later(at, seconds):
    return stamp(millis(at) + round(seconds * SECOND))


def first(record, **fields):
    """Returns the first entry with these fields."""
    return next(entry for entry in record["entries"] if fields.items() <= entry.items())


def faults(record, receipts=(), keys=(), **more):
    """Returns each check that fails, with the number of its first faulty entry."""
    report = audit(record, receipts, keys, **more)
    assert report.ok == (not report.faults)
    return {check.name: check.n for check in report.faults}
