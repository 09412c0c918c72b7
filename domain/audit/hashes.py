"""Checks the commitment and the hash chain. Neither check parses an entry."""

import json
from collections.abc import Sequence

from msgspec import Raw

from domain.audit.json_values import bytes_of, fields_of, shown
from domain.audit.report import Fault, Findings
from domain.table.entries import CHAIN_START, chained, commitment

# This is slower than `jcs`, but `jcs` would hash NaN as null.
_canonical = json.JSONEncoder(sort_keys=True, ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode


def check_commitment(revealed: object, opened: object, findings: Findings) -> bytes | None:
    """Checks the revealed seed against the commitment. Returns its bytes, or None if it is unreadable."""
    seed, committed = bytes_of(revealed, 32), fields_of(opened).get("commitment")
    if seed is None:
        findings.fail(1, Fault("commitment", "The server's seed is unreadable.", shown(revealed), "64 hex digits"))
    elif committed != commitment(seed):
        detail = "The revealed seed is not the one that the server committed to when the table opened."
        findings.fail(1, Fault("commitment", detail, shown(committed), shown(commitment(seed))))
    findings.succeed("commitment", "The revealed seed is the one that the server committed to when the table opened.")
    return seed


def check_hashes(seed: bytes, entries: Sequence[object], findings: Findings) -> None:
    previous = CHAIN_START
    for n, entry in enumerate(entries, 1):
        unhashed = dict(fields_of(entry))
        stored = unhashed.pop("hash", None)
        try:
            previous = chained(seed, previous, Raw(_canonical(unhashed).encode()))
        except (ValueError, RecursionError):
            findings.fail(n, Fault("chain", "This entry holds a value that cannot be hashed."))
            return
        if stored != previous:
            detail = "This entry is not the one that was hashed: it was changed afterwards."
            findings.fail(n, Fault("chain", detail, f"hash {shown(stored)}", f"hash {shown(previous)}"))
            return
