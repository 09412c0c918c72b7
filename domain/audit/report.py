"""What an audit finds, and how its findings are gathered."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from kifu import Result

CheckName = Literal["commitment", "chain", "seal", "receipts", "moves", "clocks", "result"]


class NoRecord(ValueError):
    """What was given is no record that this version can judge. That says nothing about whether it is honest."""


class Check(Struct, frozen=True):
    """`n` is the first entry at fault. A check that another's fault cut short is neither `ok` nor `completed`."""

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
    """An entry that the clock or a restore brought about. `deadline` is the one missed, and `down` an outage's span."""

    n: int
    at: str
    kind: Literal["timeout", "stand_in", "forfeit", "extension", "restore"]
    seats: tuple[int, ...]
    deadline: str | None = None
    down: tuple[str, str] | None = None


class Report(Struct, frozen=True):
    """`seeds` are in the order given. Only an `ok` report has a `result`, and lists all that its record holds."""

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

    @property
    def faults(self) -> list[Check]:
        """The checks that failed, the one with the earliest entry first."""
        return sorted((check for check in self.checks if check.completed and not check.ok), key=lambda c: c.n or 0)


class Fault(Exception):
    def __init__(self, check: CheckName, detail: str, stored: str | None = None, expected: str | None = None) -> None:
        super().__init__(detail)
        self.check, self.detail, self.stored, self.expected = check, detail, stored, expected


class Findings:
    """Each check's earliest fault. A check passes only by being declared to hold."""

    def __init__(self) -> None:
        self._checks: dict[CheckName, Check] = {}

    def blame(self, n: int, fault: Fault) -> None:
        known = self._checks.get(fault.check)
        if known is None or known.n is None or n < known.n:
            # A library's message may quote a lone surrogate, which no JSON encoder would take.
            detail = fault.detail.encode(errors="backslashreplace").decode()
            self._checks[fault.check] = Check(fault.check, False, n, detail, fault.stored, fault.expected)

    def holds(self, name: CheckName, detail: str) -> None:
        """For a check that ran to its end. It leaves a fault in place."""
        self._checks.setdefault(name, Check(name, True, None, detail))

    def checks(self, names: Iterable[CheckName]) -> tuple[Check, ...]:
        cut_short = "This could not be checked to the end, because another check failed."
        return tuple(self._checks.get(name) or Check(name, False, None, cut_short, completed=False) for name in names)
