"""The part of the `seal` check that covers a record's rulings."""

from collections.abc import Sequence

import msgspec

from domain.audit.json_values import exact, fields_of, moment_of, shown
from domain.audit.report import Fault, Findings
from domain.audit.signatures import is_signature
from domain.rulings import CHAIN_START, SignedRuling, ruling_bytes, ruling_hash


def check_rulings(rulings: Sequence[object], entries: Sequence[object], findings: Findings) -> tuple[SignedRuling, ...]:
    """Returns the rulings up to the first that is out of its chain, is not signed, or cannot have been made."""
    opened, checked = fields_of(entries[0]), list[SignedRuling]()
    seats = len(listed) if isinstance(listed := opened.get("seats"), list) else 0
    try:
        for n, raw in enumerate(rulings, 1):
            previous = checked[-1].hash if checked else CHAIN_START
            ruling = _verified(raw, n, previous, str(opened.get("table")), str(opened.get("key")))
            _check_contents(ruling, seats)
            checked.append(ruling)
    except Fault as fault:
        findings.fail(len(entries), fault)
    return tuple(checked)


def _verified(raw: object, n: int, previous: str, table: str, key: str) -> SignedRuling:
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


def _check_contents(ruling: SignedRuling, seats: int) -> None:
    """Checks what a signature does not. A `void` ruling with ranks, say, would give points in a tournament."""
    n, result = ruling.n, ruling.result
    if moment_of(ruling.at) is None:
        detail = f"The time of ruling {n} is unreadable."
        raise Fault("seal", detail, shown(ruling.at), "a time in UTC, to the millisecond")
    if ruling.verdict != "replaced":
        if result is not None:
            raise Fault("seal", f"Ruling {n} has a result, but does not replace one.", shown(result), "null")
    elif result is None or len(result.ranks) != seats:
        raise Fault("seal", f"Ruling {n} does not rank each seat.", shown(result), f"a result with {seats} ranks")
