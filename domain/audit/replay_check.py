"""Replays a log from its first entry, checking each entry against the table that the earlier ones produce."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from domain.audit.clocks import ClockCheck, check_clock
from domain.audit.moves import check_ending, check_options, check_play
from domain.audit.order import truncation_fault
from domain.audit.report import Fault, Findings, GivenSeed, Intervention
from domain.canonical import stamp
from domain.table.aggregate import Table
from domain.table.entries import (
    BY_THE_PLAYER,
    AnyEntry,
    AnyMoved,
    Assigned,
    Declined,
    Extended,
    Finished,
    Forfeited,
    Joined,
    Left,
    Moved,
    Opened,
    Restored,
    Vacation,
)
from domain.table.evolve import evolve, opening
from domain.table.outcome import outcome


class ReplayCheck:
    """Runs the `moves`, `clocks` and `result` checks.

    It stops at the first entry that cannot be applied, because there is no valid state to check later ones against.
    """

    def __init__(self, server_seed: bytes, findings: Findings, *, may_be_running: bool) -> None:
        self.table: Table | None = None
        self.entries: list[AnyEntry] = []
        """The entries that were replayed, with the game's own types."""
        self.refused: AnyMoved | None = None
        """The move at which the replay stopped, if any, without its facts."""
        self.bot_moves: list[tuple[Table, AnyMoved]] = []
        """Each move that a bot made or that names one, with the table just before it."""
        self.complete = False
        """Whether every entry of the log was replayed."""
        self.seeds: dict[int, GivenSeed] = {}
        self.interventions: list[Intervention] = []
        self._server_seed, self._findings, self._may_be_running = server_seed, findings, may_be_running
        self._clock_check = ClockCheck()

    def run(self, entries: Sequence[AnyEntry], *, whole: bool) -> None:
        """Replays entries that are readable and in order. `whole` is true if they are the entire log."""
        for entry in entries:
            try:
                self.table = self._open(entry) if self.table is None else self._apply(self.table, entry)
            except Fault as fault:
                self._findings.fail(entry.n, fault)
                return
        if self.table and whole:
            self.complete = True
            self._conclude(self.table)

    def _open(self, entry: AnyEntry) -> Table:
        assert isinstance(entry, Opened)
        opened = check_options(entry)
        check_clock(opened.clock)
        self.entries.append(opened)
        return opening(opened, self._server_seed)

    def _apply(self, table: Table, entry: AnyEntry) -> Table:
        if table.status == "playing" and not self._passes(
            check_ending, table, entry, continues=isinstance(entry, Finished)
        ):
            return replace(table, status="finished")
        try:
            entry = check_play(table, entry)
        except Fault:
            if isinstance(entry, Moved) and entry.seat in range(len(table.seats)):
                self.refused = replace(entry, facts=())
            raise
        self._passes(self._clock_check.check, table, entry, continues=_applies_despite_clock_fault(table, entry))
        self._collect(table, entry)
        return evolve(table, entry)

    def _passes(
        self, check: Callable[[Table, AnyEntry], None], table: Table, entry: AnyEntry, *, continues: bool
    ) -> bool:
        """Runs a check and returns whether it passed. A fault is recorded if `continues`, and raised otherwise."""
        try:
            check(table, entry)
        except Fault as fault:
            if not continues:
                raise
            self._findings.fail(entry.n, fault)
            return False
        return True

    def _collect(self, table: Table, entry: AnyEntry) -> None:
        self.entries.append(entry)
        if isinstance(entry, Moved) and (entry.by not in BY_THE_PLAYER or entry.bot is not None):
            self.bot_moves.append((table, entry))
        match entry:
            case Moved(by="timeout" | "stand_in" as by, seat=seat):
                missed = _deadline(table, seat) if by == "timeout" else None
                self.interventions.append(Intervention(entry.n, entry.at, by, (seat,), missed))
            case Forfeited(seats=seats):
                self.interventions.append(Intervention(entry.n, entry.at, "forfeit", seats, _deadline(table, seats[0])))
            case Extended(start=start, end=end):
                moved = zip(table.decisions, evolve(table, entry).decisions, strict=True)
                seats = tuple(before.seat for before, after in moved if before != after)
                self.interventions.append(Intervention(entry.n, entry.at, "extension", seats, down=(start, end)))
            case Vacation(seat=seat, until=until):
                self.interventions.append(Intervention(entry.n, entry.at, "vacation", (seat,), until=until))
            case Restored():
                self.interventions.append(Intervention(entry.n, entry.at, "restore", ()))
            case Joined(seat=seat, seed=seed) if seed:
                self.seeds[seat] = GivenSeed(entry.n, seat, entry.player, seed)
            case Left(seat=seat) | Declined(seat=seat) | Assigned(seat=seat):
                self.seeds.pop(seat, None)

    def _conclude(self, table: Table) -> None:
        findings = self._findings
        findings.succeed("moves", "Every deal follows from the seeds, and every move was legal and made in turn.")
        findings.succeed("clocks", "Nobody was timed out, replaced or made to forfeit unless the clock called for it.")
        if table.status == "playing" and (outcome(table) or self._clock_check.required_move(table)):
            # Both are stored in the same write as the last entry, so even a running table must have them.
            findings.fail(table.n, truncation_fault(self.entries[-1], "finished" if outcome(table) else "moved"))
        elif table.result:
            findings.succeed("result", "The result is the one that the moves lead to.")
        elif table.over:
            findings.succeed("result", "The table was cancelled before its game, so it has no result.")
        elif self._may_be_running:
            findings.succeed("result", "The table is not over, so it has no result yet.")


def _applies_despite_clock_fault(table: Table, entry: AnyEntry) -> bool:
    if isinstance(entry, Forfeited):
        return bool(entry.seats) and all(seat in range(len(table.seats)) for seat in entry.seats)
    return not isinstance(entry, Extended | Vacation)


def _deadline(table: Table, seat: int) -> str | None:
    decision = table.decision_of(seat)
    return stamp(decision.deadline) if decision and decision.deadline is not None else None
