"""Checks whether a table's log is one that an honest server could have stored.

`docs/record-format.md` defines the checks. The input is parsed JSON from an untrusted source.
"""

from collections.abc import Collection, Sequence
from typing import get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.audit.hashes import check_commitment, check_hashes
from domain.audit.json_values import fields_of, shown
from domain.audit.order import check_order, unknown_rules
from domain.audit.replay_check import ReplayCheck
from domain.audit.report import Check, CheckName, Findings, NoRecord, Report
from domain.audit.rulings import check_rulings
from domain.audit.signatures import check_receipts, check_seal
from domain.receipts import READABLE_FORMATS, RECORD_FORMAT
from domain.table.aggregate import Table
from domain.table.entries import AnyEntry, AnyMoved

__all__ = ["Audited", "Check", "NoRecord", "Report", "audit", "audit_stored", "audited"]

CHECKS: tuple[CheckName, ...] = get_args(CheckName)
_UNSIGNED_CHECKS: tuple[CheckName, ...] = ("commitment", "chain", "moves", "clocks", "result")


class Audited(Struct, frozen=True):
    """A report, the entries that replayed, the table after them, and the move that the rules refused, if any."""

    report: Report
    entries: Sequence[AnyEntry]
    table: Table | None
    refused: AnyMoved | None


class _UncheckedRecord(Struct, frozen=True, forbid_unknown_fields=True):
    format: str
    table: str
    server_seed: str
    entries: list[object]
    seal: object
    names: object = None
    rulings: tuple[object, ...] = ()


def audit(record: object, receipts: Sequence[object] = (), keys: Collection[str] = ()) -> Report:
    """Runs all seven checks on a record, or raises `NoRecord`.

    `receipts` are receipts without any response around them, and `keys` are public keys in lower-case hex.
    """
    return audited(record, receipts, keys).report


def audited(record: object, receipts: Sequence[object] = (), keys: Collection[str] = ()) -> Audited:
    unchecked, findings = _read_record(record), Findings()
    replay = _check_log(unchecked.table, unchecked.server_seed, unchecked.entries, findings, to_the_end=True)
    check_seal(unchecked.seal, unchecked.entries, keys, findings)
    check_receipts(receipts, unchecked.entries, findings)
    rulings = check_rulings(unchecked.rulings, unchecked.entries, findings)
    report = _report(unchecked.table, len(unchecked.entries), replay, findings.checks(CHECKS))
    return Audited(replace(report, rulings=rulings), replay.entries, replay.table, replay.refused)


def audit_stored(table_id: str, server_seed: object, entries: Sequence[object]) -> Report:
    """Runs the five checks that need no signature, on a table that may still be running. Never raises.

    `server_seed` is hex. A row that cannot be read may be passed as any value. The report can contain secrets.
    """
    findings = Findings()
    replay = _check_log(table_id, server_seed, entries or [None], findings, to_the_end=False)
    return _report(table_id, len(entries), replay, findings.checks(_UNSIGNED_CHECKS))


def _read_record(record: object) -> _UncheckedRecord:
    stated = fields_of(record).get("format")
    if stated is None:
        raise NoRecord(f'This is no game record: a record has "format": "{RECORD_FORMAT}".')
    if stated not in READABLE_FORMATS:
        known = " and ".join(READABLE_FORMATS)
        raise NoRecord(f"This version of Kifu does not know the format {shown(stated)}. It reads {known}.")
    try:
        unchecked = msgspec.convert(record, _UncheckedRecord)
        unchecked.table.encode()
    except (msgspec.ValidationError, UnicodeError) as error:
        raise NoRecord(f"This is no whole record: {shown(str(error))}.") from None
    if not unchecked.entries:
        raise NoRecord("This is no whole record: it has no entries.")
    if why := unknown_rules(unchecked.entries[0]):
        raise NoRecord(why)
    return unchecked


def _check_log(
    table_id: str, revealed: object, entries: Sequence[object], findings: Findings, *, to_the_end: bool
) -> ReplayCheck:
    seed = check_commitment(revealed, entries[0], findings)
    in_order = check_order(table_id, entries, findings, to_the_end=to_the_end)
    replay = ReplayCheck(seed or b"", findings, may_be_running=not to_the_end)
    if seed:
        replay.run(in_order, whole=len(in_order) == len(entries))
        # Hashes are checked last: a missing or unreadable entry also breaks one, and has a clearer message by now.
        check_hashes(seed, entries, findings)
        findings.succeed("chain", "No entry is missing, changed or out of place.")
    return replay


def _report(table_id: str, entries: int, replay: ReplayCheck, checks: tuple[Check, ...]) -> Report:
    table = replay.table
    return Report(
        ok=all(check.ok for check in checks),
        checks=checks,
        table=table_id,
        entries=entries,
        game=table.opened.game if table else None,
        rules=table.opened.rules if table else None,
        key=table.opened.key if table else None,
        players=tuple(seat.player for seat in table.seats) if table else (),
        result=table.result if table and all(check.ok for check in checks) else None,
        seeds=tuple(replay.seeds.values()),
        interventions=tuple(replay.interventions),
    )
