"""The audit's report, and the collector of its checks' results."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.rulings import SignedRuling
from kifu import Result

CheckName = Literal["commitment", "chain", "seal", "receipts", "moves", "clocks", "result", "signatures", "bots"]


class NoRecord(ValueError):
    """The input is not a record that this version can check. That does not mean that it is forged."""


class Check(Struct, frozen=True):
    """The result of one check. `n` is the first entry at fault.

    A check that could not finish because another failed is neither `ok` nor `completed`.
    """

    name: CheckName
    ok: bool
    n: int | None
    detail: str
    stored: str | None = None
    expected: str | None = None
    completed: bool = True


class GivenSeed(Struct, frozen=True):
    n: int
    seat: int
    player: str
    seed: str


class Intervention(Struct, frozen=True):
    """An entry caused by the clock, a restore or time off.

    `deadline` is the one missed, `down` an outage's span, and `until` the end of the time off.
    """

    n: int
    at: str
    kind: Literal["timeout", "stand_in", "forfeit", "extension", "restore", "vacation"]
    seats: tuple[int, ...]
    deadline: str | None = None
    down: tuple[str, str] | None = None
    until: str | None = None


class Deal(Struct, frozen=True):
    """`witness` is the seat whose seed the server learned only after all else that the deal depends on was fixed."""

    witness: int | None


class SeatSignatures(Struct, frozen=True):
    """Counts a seat's last join and its player's later moves and resignation, by the key that signed each.

    A plan's move counts under the key that signed the plan.
    """

    keys: dict[str, int]
    unsigned: int


class BotCounts(Struct, frozen=True):
    """Counts the moves by bots, timeouts and stand-ins, by whether their maker was run again."""

    checked: int
    unchecked: int


class SentJoin(Struct, frozen=True):
    """A join that the reader sent to this table, whether or not it was answered. `seen` is the view's `n`."""

    seat: int | None
    seed: str
    signature: str | None = None
    seen: int | None = None


DealBasis = Literal["your_signature", "your_receipts", "witness", "seed_known", "server", "no_deal"]


class DealProof(Struct, frozen=True):
    """What the deal rests on. `seed` is the witness's, and `missing_joins` are the reader's that the record lacks.

    With `your_signature` and `your_receipts` the witness is the reader. With `witness` it rests on that seat being
    independent of the operator. With `seed_known` the witness's seed had been sent before, so it proves nothing.
    """

    basis: DealBasis
    proven: bool
    seed: str | None
    missing_joins: tuple[SentJoin, ...]


SeatBasis = Literal[
    "your_signatures", "your_receipts", "one_key", "several_keys", "partly_signed", "server", "no_player"
]


class SeatProof(Struct, frozen=True):
    """What a seat's moves rest on. `one_key` and `several_keys` rest on those keys being the player's.

    `moves` counts the player's own, of which plans made `planned`. `not_mine` lists the entries of the reader's seat
    that their keys did not sign. That no plan had been withdrawn, and that no move was dropped for one of the
    `timeouts` or for a forfeit, always rests on the server's word.
    """

    seat: int
    basis: SeatBasis
    proven: bool
    yours: bool
    moves: int
    signed_moves: int
    planned: int
    not_mine: tuple[int, ...]
    timeouts: int
    stand_ins: int
    forfeited: bool


class BotsProof(Struct, frozen=True):
    """Counts the unchecked moves by cause: a strong bot that was not run, no maker, or one that cannot be run here."""

    proven: bool
    strong: int
    no_maker: int
    unavailable: int


KeyBasis = Literal["named", "receipts", "record"]


class Proof(Struct, frozen=True):
    """What the audit proves to its reader, and what rests on someone's word.

    Nothing is `proven` unless the record is `sound`: every check holds, but for entries that the reader's keys did not
    sign. `key` says what shows that the record's key is the server's: the reader `named` it, it signed their
    `receipts`, or only the `record` itself.
    """

    sound: bool
    key: KeyBasis
    deal: DealProof
    seats: tuple[SeatProof, ...]
    bots: BotsProof


class Report(Struct, frozen=True):
    """The result of an audit. `seeds` are in the order in which players gave them.

    Only an `ok` report has a `result`, and is sure to list every seed and intervention of its record.
    """

    ok: bool
    checks: tuple[Check, ...]
    table: str
    entries: int
    game: str | None
    rules: int | None
    key: str | None
    players: tuple[str | None, ...]
    result: Result | None
    seeds: tuple[GivenSeed, ...]
    interventions: tuple[Intervention, ...]
    deal: Deal
    signed: tuple[SeatSignatures, ...]
    bots: BotCounts
    proof: Proof
    rulings: tuple[SignedRuling, ...] = ()

    def failing(self, checks: tuple[Check, ...]) -> "Report":
        """Returns this report with other checks, of which one fails, so that it proves nothing."""
        proof = self.proof
        seats = tuple(replace(seat, proven=False) for seat in proof.seats)
        deal, bots = replace(proof.deal, proven=False), replace(proof.bots, proven=False)
        return replace(self, ok=False, checks=checks, result=None, proof=Proof(False, proof.key, deal, seats, bots))

    @property
    def faults(self) -> list[Check]:
        """The checks that failed, the one with the earliest entry first."""
        return sorted((check for check in self.checks if check.completed and not check.ok), key=lambda c: c.n or 0)


class Fault(Exception):
    def __init__(self, check: CheckName, detail: str, stored: str | None = None, expected: str | None = None) -> None:
        super().__init__(detail)
        self.check, self.detail, self.stored, self.expected = check, detail, stored, expected


class Findings:
    """Collects each check's earliest fault. A check passes only if `succeed` is called for it."""

    def __init__(self) -> None:
        self._checks: dict[CheckName, Check] = {}

    def fail(self, n: int, fault: Fault) -> None:
        known = self._checks.get(fault.check)
        if known is None or known.n is None or n < known.n:
            # A library's message may quote a lone surrogate, which no JSON encoder would take.
            detail = fault.detail.encode(errors="backslashreplace").decode()
            self._checks[fault.check] = Check(fault.check, False, n, detail, fault.stored, fault.expected)

    def succeed(self, name: CheckName, detail: str) -> None:
        """Records that a check ran to its end. It passes unless it already has a fault."""
        self._checks.setdefault(name, Check(name, True, None, detail))

    def hold(self, names: Iterable[CheckName]) -> bool:
        return all(check.ok for check in self.checks(names))

    def checks(self, names: Iterable[CheckName]) -> tuple[Check, ...]:
        cut_short = "This could not be checked to the end, because another check failed."
        return tuple(self._checks.get(name) or Check(name, False, None, cut_short, completed=False) for name in names)
