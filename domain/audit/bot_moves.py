"""The `bots` check: each move's maker is allowed, and makes that move when it is run again."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal

from domain.audit.json_values import shown
from domain.audit.report import BotCounts, BotsProof, Fault, Findings
from domain.bots import RunBot, Unrepeatable, attempt, bot_action, level_for, maker_of
from domain.table.aggregate import Table
from domain.table.entries import BY_THE_PLAYER, AnyEntry, AnyMoved, facts_of
from kifu import Action, Fact

WhichBots = Literal["quick", "all"]
Progress = Callable[[int, int], None]
"""Is told how many strong moves have been run again, and how many there are to run."""


def maker_fault(before: Table, move: AnyMoved) -> Fault | None:
    """Returns a fault if the move names a maker that may not move for its seat."""
    if move.bot is None:
        return None
    if move.by in BY_THE_PLAYER:
        return Fault("bots", "A player's own move names a bot as its maker.", shown(move.bot), "no maker")
    level = level_for(before, move.seat)
    # Another release of a game that has no basic bot here may have one.
    levels = level if before.seats[move.seat].level else f"{level}|basic"
    if re.fullmatch(f"{before.game.id}/({levels})/[1-9][0-9]*", move.bot):
        return None
    return Fault("bots", "That bot may not move for this seat.", shown(move.bot), f"{before.game.id}/{level}/VERSION")


def is_installed(before: Table, move: AnyMoved) -> bool:
    """Whether this Kifu has the very bot that the move names, and it is the seat's."""
    return move.bot is not None and move.bot == maker_of(before.game, level_for(before, move.seat))


def made_again(
    before: Table, move: AnyMoved, entries: Sequence[AnyEntry], run_strong: RunBot = attempt
) -> Action | None:
    """Returns the action that the move's maker gives now, or None if it cannot be run. `entries` start at the first."""
    decision = before.decision_of(move.seat)
    if decision and move.by not in BY_THE_PLAYER and is_installed(before, move):
        with suppress(Unrepeatable):
            facts = partial(_facts_until, entries, decision.id)
            return bot_action(before, move.seat, level_for(before, move.seat), facts, run_strong)
    return None


def _facts_until(entries: Sequence[AnyEntry], n: int) -> Sequence[Fact]:
    return facts_of(entries[:n])


class BotCheck:
    """Runs quick bots again, and strong ones if `which` is `all` or the move is entry `explained`."""

    def __init__(self, which: WhichBots = "quick", explained: int | None = None, progress: Progress | None = None):
        self._which, self._explained, self._progress = which, explained, progress
        self._checked = self._strong = self._no_maker = self._unavailable = 0

    def run(
        self, moves: Sequence[tuple[Table, AnyMoved]], entries: Sequence[AnyEntry], findings: Findings, *, whole: bool
    ) -> None:
        """`moves` are those that a bot made or that name one, each with the table just before it."""
        strong = []
        for before, move in moves:
            if fault := maker_fault(before, move):
                findings.fail(move.n, fault)
            if move.by in BY_THE_PLAYER:
                continue
            if move.bot is None:
                self._no_maker += 1
            elif not is_installed(before, move):
                self._unavailable += 1
            elif level_for(before, move.seat) != "strong":
                self._compare(before, move, entries, findings)
            elif self._which == "all" or move.n == self._explained:
                strong.append((before, move))
            else:
                self._strong += 1
        for done, (before, move) in enumerate(strong, 1):
            self._compare(before, move, entries, findings)
            if self._progress:
                self._progress(done, len(strong))
        if whole:
            findings.succeed("bots", self._summary())

    def counts(self) -> BotCounts:
        return BotCounts(self._checked, self._strong + self._no_maker + self._unavailable)

    def proof(self, *, sound: bool) -> BotsProof:
        return BotsProof(sound and not self.counts().unchecked, self._strong, self._no_maker, self._unavailable)

    def _compare(self, before: Table, move: AnyMoved, entries: Sequence[AnyEntry], findings: Findings) -> None:
        action = made_again(before, move, entries)
        if action is None:
            self._unavailable += 1
            return
        self._checked += 1
        if action != move.action:
            detail = f"This is not the move that {move.bot} makes from what seat {move.seat} could see."
            findings.fail(move.n, Fault("bots", detail, shown(move.action), shown(action)))

    def _summary(self) -> str:
        counts = self.counts()
        total = counts.checked + counts.unchecked
        if not total:
            return "No bot made a move."
        if not counts.unchecked:
            return f"Every move by a bot is the one that it makes from what its seat could see: there are {total}."
        return f"Moves by bots that were run again, and came out the same: {counts.checked} of {total}."
