"""The `seal` and `receipts` checks, which compare the server's signatures with the log."""

from collections.abc import Collection, Mapping, Sequence

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from domain.audit.histories import SealedHistory
from domain.audit.json_values import bytes_of, exact, fields_of, shown
from domain.audit.report import CheckName, Fault, Findings
from domain.receipts import Join, Move, Receipt, signed_bytes


def check_seal(
    seal: object, entries: Sequence[object], keys: Collection[str], findings: Findings
) -> SealedHistory | None:
    """Returns the history that the table's own key sealed, if it did, whether or not that key is trusted."""
    try:
        receipt = verified_receipt("seal", "seal", seal, fields_of(entries[0]))
        if receipt.n != len(entries):
            detail = "The seal is not for the last entry: entries were taken out or added."
            raise Fault("seal", detail, f"a seal for entry {receipt.n}", f"a seal for entry {len(entries)}")
        _check_matches("seal", "seal", receipt, fields_of(entries[-1]))
    except Fault as fault:
        findings.fail(len(entries), fault)
        return None
    if keys and receipt.key not in keys:
        detail = "The record is signed by a key that you did not name."
        findings.fail(len(entries), Fault("seal", detail, receipt.key, " or ".join(keys)))
    whose = ", which you named" if keys else ""
    findings.succeed("seal", f"The whole record is signed by the key {receipt.key}{whose}.")
    hashes = tuple(hashed if isinstance(hashed := fields_of(entry).get("hash"), str) else "" for entry in entries)
    restores = tuple(n for n, entry in enumerate(entries, 1) if fields_of(entry).get("type") == "restored")
    return SealedHistory(receipt.table, receipt.key, hashes, restores)


def check_receipts(receipts: Sequence[object], entries: Sequence[object], findings: Findings) -> list[Receipt]:
    """Returns the receipts that match the log."""
    matching = []
    for given in receipts:
        n = fields_of(given).get("n")
        try:
            receipt = verified_receipt("receipts", "receipt", given, fields_of(entries[0]))
            if not 1 <= receipt.n <= len(entries):
                detail = "The server signed for an entry that this record does not have."
                raise Fault("receipts", detail, f"{len(entries)} entries", f"an entry {receipt.n}")
            _check_matches("receipts", "receipt", receipt, fields_of(entries[receipt.n - 1]))
            matching.append(receipt)
        except Fault as fault:
            findings.fail(n if type(n) is int and 0 < n < 2**53 else 1, fault)
    last_signed = max((receipt.n for receipt in matching), default=0)
    agreed = f"Every receipt given matches, so nothing up to entry {last_signed} was changed after it was signed."
    findings.succeed("receipts", agreed if receipts else "No receipt was given, so there was none to compare.")
    return matching


def verified_receipt(check: CheckName, noun: str, raw: object, opened: Mapping[str, object]) -> Receipt:
    """Parses a receipt. Raises `Fault` unless the table's own key signed it for this table."""
    try:
        receipt = msgspec.convert(raw, Receipt)
        whole = exact(receipt) == exact(raw)
        signed = signed_bytes(receipt.table, receipt.n, receipt.hash, receipt.move, receipt.at, receipt.join)
    except (msgspec.ValidationError, UnicodeError):
        whole = False
    if not whole:
        raise Fault(check, f"The {noun} is unreadable.", shown(raw), "a table, n, hash, key and signature")
    if receipt.table != opened.get("table"):
        raise Fault(check, f"The {noun} is for another table.", shown(receipt.table), shown(opened.get("table")))
    if receipt.key != opened.get("key"):
        detail = f"The {noun} has another key than the one that the table opened with."
        raise Fault(check, detail, shown(receipt.key), shown(opened.get("key")))
    if not is_signature(receipt.signature, receipt.key, signed):
        raise Fault(check, f"The {noun}'s signature is false.", shown(receipt.signature), "the key's signature")
    return receipt


def is_signature(signature: str, key: str, message: bytes) -> bool:
    key_bytes, signature_bytes = bytes_of(key, 32), bytes_of(signature, 64)
    if key_bytes is None or signature_bytes is None:
        return False
    try:
        Ed25519PublicKey.from_public_bytes(key_bytes).verify(signature_bytes, message)
    except InvalidSignature:
        return False
    return True


def _check_matches(check: CheckName, noun: str, receipt: Receipt, entry: Mapping[str, object]) -> None:
    if receipt.move:
        move = {field: entry.get(field) for field in Move.__struct_fields__}
        if exact(move) != exact(receipt.move):
            detail = "The server signed for another move than the one that this entry holds."
            raise Fault(check, detail, shown(move), shown(receipt.move))
        if entry.get("by") != "player":
            detail = "The server signed for this as the player's own move, but the record says that it was not."
            raise Fault(check, detail, f"a move by {shown(entry.get('by'))}", 'a move by "player"')
    if receipt.join:
        join = {field: entry.get(field) for field in Join.__struct_fields__}
        if exact(join) != exact(receipt.join):
            detail = "The server signed for another join than the one that this entry holds."
            raise Fault(check, detail, shown(join), shown(receipt.join))
    if receipt.hash != entry.get("hash"):
        detail = f"The {noun} is for another history: this entry or an earlier one was changed after it was signed."
        raise Fault(check, detail, f"hash {shown(entry.get('hash'))}", f"hash {shown(receipt.hash)}")
    if receipt.at is not None and receipt.at != entry.get("at"):
        detail = "The server signed for another time than the one that this entry holds."
        raise Fault(check, detail, shown(entry.get("at")), shown(receipt.at))
