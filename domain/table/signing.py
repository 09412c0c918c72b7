"""Players' signatures: what is signed, and which signatures are accepted. `docs/record-format.md` defines both."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import msgspec
from nacl.bindings import crypto_sign_open
from nacl.exceptions import BadSignatureError

from domain.canonical import jcs
from domain.refusals import Malformed
from domain.table.aggregate import Decision
from domain.table.draft import Draft
from domain.table.entries import AnyEntry, AnyMoved, Joined, Moved, Plan, Resigned, Signed

Deed = Mapping[str, object]
"""What a player does, as they sign it."""
Signable = Joined | AnyMoved | Resigned

RESIGN_DEED: Deed = {"type": "resign"}

_is_key = re.compile("[0-9a-f]{64}").fullmatch
_is_signature = re.compile("[0-9a-f]{128}").fullmatch


def join_deed(player: str, seed: str) -> Deed:
    return {"type": "join", "player": player, "seed": seed}


def move_deed(decision: int, action: object) -> Deed:
    return {"type": "move", "decision": decision, "action": action}


def plan_deed(steps: object, forced: bool) -> Deed:
    return {"type": "plan", "steps": steps, "forced": forced}


def signature_of(entry: Signable) -> Signed | None:
    """Returns the signature that covers an entry, which for a plan's move is that of the plan."""
    return entry.plan.signed if isinstance(entry, Moved) and entry.plan else entry.signed


def deed_of(entry: Signable) -> Deed:
    match entry:
        case Joined():
            return join_deed(entry.player, entry.seed)
        case Moved(plan=Plan(steps=steps, forced=forced)):
            return plan_deed(steps, forced)
        case Moved():
            return move_deed(entry.decision, entry.action)
        case Resigned():
            return RESIGN_DEED


def signed_message(table_id: str, seat: int, seen_hash: str, deed: Deed) -> bytes:
    return b"kifu-player/1:" + jcs({"table": table_id, "seat": seat, "seen": seen_hash, "does": deed})


def verifies(signed: Signed, message: bytes) -> bool:
    """Checks a signature by libsodium's rules, the strictest in common use, so that every other verifier agrees."""
    if not (_is_key(signed.key) and _is_signature(signed.signature)):
        return False
    try:
        crypto_sign_open(bytes.fromhex(signed.signature) + message, bytes.fromhex(signed.key))
    except BadSignatureError:
        return False
    return True


def bad_signature(why: str) -> Malformed:
    return Malformed({"signed": [why]})


@dataclass(frozen=True)
class SentSignature:
    """The `signed` of a request. It is not read until an entry is added, because a repeat ignores it.

    Each method returns it in the form to store, or raises `Malformed`. Call it before adding the entry.
    """

    sent: object
    stored_entries: Callable[[int, int], Sequence[AnyEntry]]
    """Reads the table's entries after one number and up to another."""

    @property
    def seen(self) -> int:
        return self._read().seen

    def for_join(self, draft: Draft, seat: int | None, player: str, seed: str) -> Signed:
        if seat is None:
            raise Malformed({"seat": ["A signed join must name its seat."], "signed": ["Needs `seat` beside it."]})
        signed = self._verified(draft, seat, join_deed(player, seed))
        since = self.stored_entries(signed.seen, draft.parent_n) if signed.seen < draft.parent_n else ()
        if used := next((entry for entry in since if isinstance(entry, Joined) and entry.signed == signed), None):
            raise bad_signature(f"It served the join in entry {used.n}. Read the table, and sign a new seed.")
        return signed

    def for_move(self, draft: Draft, decision: Decision, action: object) -> Signed:
        return self._verified(draft, decision.seat, move_deed(decision.id, action), decision)

    def for_plan(self, draft: Draft, seat: int, steps: object, forced: bool) -> Signed:
        return self._verified(draft, seat, plan_deed(steps, forced))

    def for_resignation(self, draft: Draft, seat: int) -> Signed:
        return self._verified(draft, seat, RESIGN_DEED)

    def _verified(self, draft: Draft, seat: int, deed: Deed, decision: Decision | None = None) -> Signed:
        signed, earliest = self._read(), decision.id if decision else 1
        if not earliest <= signed.seen <= draft.parent_n:
            raise bad_signature(
                f"`seen` must be the `n` of the view that you acted on: {earliest} to {draft.parent_n}."
            )
        if signed.seen == draft.parent_n:
            seen_hash = draft.parent
        elif decision and signed.seen == decision.id:
            seen_hash = decision.origin.hash
        else:
            # A failover may have taken the entry away. The command is then run again on the table as it is stored.
            seen_hash = "".join(entry.hash for entry in self.stored_entries(signed.seen - 1, signed.seen))
        if not verifies(signed, signed_message(draft.table.id, seat, seen_hash, deed)):
            raise bad_signature(
                f"This is not the key's signature of this request, by seat {seat} on entry {signed.seen}."
            )
        return signed

    def _read(self) -> Signed:
        try:
            signed = msgspec.convert(self.sent, Signed)
        except msgspec.ValidationError as error:
            raise bad_signature(f"Must have `seen`, `key` and `signature`, and nothing else: {error}.") from None
        if not (_is_key(signed.key) and _is_signature(signed.signature)):
            raise bad_signature("`key` must be 64 lower-case hex digits, and `signature` 128.")
        return signed
