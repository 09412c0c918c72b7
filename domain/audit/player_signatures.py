"""The `signatures` check: what players signed, and whether the reader's own keys signed all that their seat did."""

from collections import Counter
from collections.abc import Collection, Sequence

from domain.audit.json_values import shown
from domain.audit.report import Fault, Findings, SeatSignatures
from domain.table.entries import BY_THE_PLAYER, AnyEntry, Assigned, BotSeat, Joined, Moved, Opened, Resigned, Started
from domain.table.signing import Signable, deed_of, signature_of, signed_message, verifies

NOT_MINE = "another device, an unsigned client or the operator"


def seat_of(entry: Signable) -> int | None:
    if isinstance(entry, Resigned):
        return entry.seats[0] if len(entry.seats) == 1 else None
    return entry.seat


def signature_fault(entries: Sequence[AnyEntry], entry: Signable) -> Fault | None:
    """Returns what is wrong with an entry's `signed`. `entries` run from the first to at least the one before it."""
    opened, signed, seat = entries[0], signature_of(entry) or entry.signed, seat_of(entry)
    assert isinstance(opened, Opened)
    assert signed is not None
    if seat is None or (isinstance(entry, Moved) and entry.by != ("player" if entry.signed else "plan")):
        return Fault("signatures", "This entry is signed, but no one player made it.", shown(signed), "no signature")
    earliest, latest = _seen_range(entry)
    if not earliest <= signed.seen <= latest:
        detail = "The player cannot have acted on the entry that this signature names."
        return Fault("signatures", detail, f"seen {signed.seen}", f"seen {earliest} to {latest}")
    try:
        good = verifies(signed, signed_message(opened.table, seat, entries[signed.seen - 1].hash, deed_of(entry)))
    except (UnicodeError, RecursionError):
        good = False
    if good:
        return None
    detail = "The player's signature is not for this entry, or the history before it is not the one that they saw."
    return Fault("signatures", detail, shown(signed), f"the key's signature of {shown(deed_of(entry))}")


def _seen_range(entry: Signable) -> tuple[int, int]:
    """Returns the first and last entries that a signature may name. A plan's names the one that its steps follow."""
    if not isinstance(entry, Moved):
        return 1, entry.n - 1
    if entry.plan:
        return max(1, entry.plan.seen), min(entry.plan.seen, entry.n - 1)
    return max(1, entry.decision), entry.n - 1


class SignatureCheck:
    """Checks every `signed` in entries that are readable and in order. It runs no game's rules."""

    def __init__(self, entries: Sequence[AnyEntry], findings: Findings, *, whole: bool) -> None:
        opened = entries[0] if entries else None
        self.deeds: list[list[Signable]] = [[] for _ in opened.seats] if isinstance(opened, Opened) else []
        """For each seat, its last join and all that its player did after it."""
        self.signers: dict[int, str] = {}
        """The key of each good signature, by its entry's number."""
        self._entries, self._findings, self._whole = entries, findings, whole
        self._join_signatures: set[str] = set()
        for entry in entries:
            if isinstance(entry, Joined | Moved | Resigned):
                self._check(entry)
                self._collect(entry)
            elif isinstance(entry, Assigned) and isinstance(entry.to, BotSeat):
                self.deeds[entry.seat] = []
        if whole:
            good = f"Every player's signature is good: there are {len(self.signers)}."
            findings.succeed("signatures", good if self.signers else "No player signed anything.")

    def counts(self) -> tuple[SeatSignatures, ...]:
        by_seat = [[self.signers.get(entry.n) for entry in deeds] for deeds in self.deeds]
        return tuple(SeatSignatures(dict(Counter(filter(None, keys))), keys.count(None)) for keys in by_seat)

    def check_mine(self, mine: Collection[str]) -> dict[int, tuple[int, ...]]:
        """Returns each seat in which these keys signed something, with the entries of it that they did not sign."""
        if not mine or not self.deeds:
            return {}
        missed = {
            seat: tuple(entry.n for entry in deeds if self.signers.get(entry.n) not in mine)
            for seat, deeds in enumerate(self.deeds)
            # A signature that no longer holds still shows which seat was the reader's.
            if any(signed and signed.key in mine for signed in map(signature_of, deeds))
        }
        expected = "a signature by " + " or ".join(sorted(mine))
        started = next((entry for entry in self._entries if isinstance(entry, Started)), None)
        # If the log breaks off before the start, the reader's join may be in the part that could not be read.
        if not missed and (started or self._whole):
            start = started or self._entries[-1]
            detail = f"Your keys signed no seat's last join. If you sat here, your join came from {NOT_MINE}."
            self._findings.fail(start.n, Fault("signatures", detail, "no such join", expected))
        for seat, numbers in missed.items():
            if numbers:
                detail = f"Your keys did not sign this entry of seat {seat}. It came from {NOT_MINE}."
                key = self.signers.get(numbers[0])
                found = f"a signature by {key}" if key else "no signature"
                self._findings.fail(numbers[0], Fault("signatures", detail, found, expected))
        return missed

    def _check(self, entry: Signable) -> None:
        if (signed := signature_of(entry) or entry.signed) is None:
            return
        fault = signature_fault(self._entries, entry)
        if isinstance(entry, Joined):
            if signed.signature in self._join_signatures:
                detail = "This signature has already served an earlier join."
                fault = fault or Fault("signatures", detail, shown(signed), "a new signature")
            self._join_signatures.add(signed.signature)
        if fault:
            self._findings.fail(entry.n, fault)
        else:
            self.signers[entry.n] = signed.key

    def _collect(self, entry: Signable) -> None:
        seat = seat_of(entry)
        if seat is None or seat not in range(len(self.deeds)):
            return
        if isinstance(entry, Joined):
            self.deeds[seat] = [entry]
        elif not isinstance(entry, Moved) or entry.by in BY_THE_PLAYER:
            self.deeds[seat].append(entry)
