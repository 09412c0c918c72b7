"""The part of the `seal` check that covers a record's rulings."""

from collections.abc import Sequence

import msgspec

from domain.audit.json_values import exact, fields_of, shown
from domain.audit.report import Fault, Findings
from domain.audit.signatures import is_signature
from domain.rulings import CHAIN_START, SignedRuling, ruling_bytes, ruling_hash


def check_rulings(rulings: Sequence[object], entries: Sequence[object], findings: Findings) -> tuple[SignedRuling, ...]:
    """Returns the rulings up to the first that is out of its chain, or that the table's key did not sign."""
    opened, checked = fields_of(entries[0]), list[SignedRuling]()
    try:
        for n, raw in enumerate(rulings, 1):
            previous = checked[-1].hash if checked else CHAIN_START
            checked.append(_checked(raw, n, previous, str(opened.get("table")), str(opened.get("key"))))
    except Fault as fault:
        findings.fail(len(entries), fault)
    return tuple(checked)


def _checked(raw: object, n: int, previous: str, table: str, key: str) -> SignedRuling:
    try:
        ruling = msgspec.convert(raw, SignedRuling)
        message = ruling_bytes(table, previous, n, ruling.at, ruling.verdict, ruling.result)
    except (msgspec.ValidationError, UnicodeError):
        raise Fault("seal", f"Ruling {n} is unreadable.", shown(raw), "a signed ruling") from None
    if exact(ruling) != exact(raw) or (ruling.n, ruling.hash) != (n, ruling_hash(message)):
        detail = f"Ruling {n} was changed, or does not follow the one before it."
        raise Fault("seal", detail, shown(raw), f"ruling {n}, with the hash {ruling_hash(message)}")
    if not is_signature(ruling.signature, key, message):
        raise Fault("seal", f"The signature of ruling {n} is false.", shown(ruling.signature), "the key's signature")
    return ruling
