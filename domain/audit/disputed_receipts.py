"""Checks the receipts that come with a dispute."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from domain.audit.json_values import fields_of
from domain.audit.report import Fault, Findings, Report
from domain.audit.signatures import check_receipts, verified_receipt
from domain.refusals import Malformed


def must_be_genuine(receipts: Sequence[object], table_id: str, keys: Collection[str]) -> None:
    """Refuses a receipt that none of the server's keys signed for this table, since it would fail an honest log."""
    for index, receipt in enumerate(receipts):
        key = next((key for key in keys if key == fields_of(receipt).get("key")), "one of this server's")
        try:
            verified_receipt("receipts", "receipt", receipt, {"table": table_id, "key": key})
        except Fault as fault:
            raise Malformed({f"receipts.{index}": [fault.detail]}) from None


def with_receipts(report: Report, receipts: Sequence[object], entries: Sequence[object]) -> Report:
    """The report of an audit that had no receipts, as it would have been with these."""
    findings = Findings()
    check_receipts(receipts, entries or [None], findings)
    (checked,) = findings.checks(["receipts"])
    checks = tuple(checked if check.name == checked.name else check for check in report.checks)
    return replace(report, checks=checks) if checked.ok else report.failing(checks)
