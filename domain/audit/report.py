"""The audit's report, and the collector of its checks' results."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from domain.rulings import SignedRuling
from kifu import Result

CheckName = Literal["commitment", "chain", "seal", "receipts", "moves", "clocks", "result"]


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
    """An entry caused by the clock or a restore. `deadline` is the one missed, and `down` an outage's span."""

    n: int
    at: str
    kind: Literal["timeout", "stand_in", "forfeit", "extension", "restore"]
    seats: tuple[int, ...]
    deadline: str | None = None
    down: tuple[str, str] | None = None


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
    rulings: tuple[SignedRuling, ...] = ()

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

    def checks(self, names: Iterable[CheckName]) -> tuple[Check, ...]:
        cut_short = "This could not be checked to the end, because another check failed."
        return tuple(self._checks.get(name) or Check(name, False, None, cut_short, completed=False) for name in names)
