"""Prints the explanation of one entry of a record, for `kifu verify --explain`."""

from bisect import bisect
from collections.abc import Collection, Iterator
from itertools import accumulate

from rich.console import Console
from rich.padding import Padding

from kifu import AnyGame
from projections.views.explanation import BotRun, Explanation, PlanRun, PutDecision, Standpoint, explain
from service.cli.terminal.drawing import draw
from service.cli.terminal.records import RecordFile
from service.cli.terminal.text import moment, say, spelled

_LINE_WIDTH = 120
_MOVERS = {
    "player": "the player",
    "plan": "a plan that the player had set. That it had not been withdrawn rests on the server's word",
    "bot": "the bot whose seat this is",
    "timeout": "a bot, on the ground that the player's time had run out",
    "stand_in": "a bot, standing in for a player who had left or just run out of time",
}


def explanation_of(file: RecordFile, n: int) -> Explanation | None:
    """Explains entry `n`. Returns None if the audit stopped at a fault before it."""
    file.must_have_entry(n)
    found = file.audited
    entries = [*found.entries, found.refused] if found.refused else found.entries
    return explain(entries, found.table.server_seed, n, file.names) if found.table and n <= len(entries) else None


def print_explanation(
    console: Console, explanation: Explanation, game: AnyGame, names: tuple[str, ...], mine: Collection[str]
) -> None:
    say(console)
    say(console, f"Entry {explanation.n}, {moment(explanation.at)}: {explanation.text}", "bold")
    if explanation.by:
        say(console, f"  Move:    {spelled(explanation.action)}")
        say(console, f"  Made by: {_MOVERS[explanation.by]}")
    if explanation.plan:
        say(console, f"  Plan:    {_plan_run(explanation.plan)}")
    if explanation.bot:
        say(console, f"  Bot:     {_bot_run(explanation.bot)}")
    for line in _signature(explanation, mine):
        say(console, f"  {line}")
    for sentence in explanation.happened:
        say(console, f"  {sentence}")
    for standpoint in explanation.seats:
        _print_seat(console, standpoint, moved=explanation.by is not None)
        say(console, "  What this seat could see:")
        console.print(Padding.indent(draw(game, standpoint.state, names, standpoint.seat), 4))


def _plan_run(run: PlanRun) -> str:
    if run.step is None:
        return f"set after entry {run.seen}, to play any move that is the only legal one"
    # A record that fails its audit can name a step that its plan lacks.
    actions = run.steps[run.step] if run.step in range(len(run.steps)) else ()
    choices = ", or else ".join(map(spelled, actions)) or "no such step"
    return f"set after entry {run.seen}. This is step {run.step + 1} of {len(run.steps)}: {choices}"


def _bot_run(run: BotRun) -> str:
    if run.maker is None:
        return "not named, so this move rests on the server's word"
    if run.same is None:
        return f"{run.maker}, which this Kifu cannot run, so this move rests on the server's word"
    outcome = "makes the same move" if run.same else f"makes ANOTHER move: {spelled(run.action)}"
    return f"{run.maker}, which, run again on what this seat could see, {outcome}"


def _signature(explanation: Explanation, mine: Collection[str]) -> Iterator[str]:
    signer = explanation.signed
    if signer is None:
        if explanation.plan:
            yield "Signed:  no, so only the server's word shows that the player sent the plan"
        elif explanation.by == "player" or explanation.type in ("joined", "resigned"):
            yield "Signed:  no, so only a receipt or the server's word shows that the player sent it"
        return
    yield f"Signed:  {'yes' if signer.good else 'FALSELY'}, on a view of the table at entry {signer.seen}"
    whose = ("yours, and " if signer.key in mine else "not one of yours, and ") if mine else ""
    yield f"Key:     {signer.key}, {whose}{'the' if signer.signed_join else 'not the'} one that signed the seat's join"


def _print_seat(console: Console, standpoint: Standpoint, *, moved: bool) -> None:
    player = f", id {standpoint.player[:64]}" if standpoint.player else ""
    say(console)
    say(console, f"{standpoint.name} (seat {standpoint.seat}{player}), just before", "bold")
    if standpoint.timeouts:
        say(console, f"  Timeouts in a row: {standpoint.timeouts}")
    decision = standpoint.decision
    if decision is None:
        say(console, "  The table was not waiting for this seat.")
        return
    say(console, f"  Decision opened: {moment(decision.opened_at)}, by entry {decision.id}")
    due = moment(decision.deadline) if decision.deadline else "no deadline, as for a bot"
    say(console, f"  Due:             {due}")
    if standpoint.away_until:
        say(console, f"  Time off:        until {moment(standpoint.away_until)}, which the deadline includes")
    say(console, f"  What {'else ' if moved else ''}it could have played:")
    for line in _alternatives(decision):
        say(console, f"    {line}")


def _alternatives(decision: PutDecision) -> Iterator[str]:
    """Yields a line for each kind of action, so that a kind with hundreds of forms does not crowd out the others."""
    by_kind: dict[type, list[str]] = {}
    for action in decision.alternatives:
        by_kind.setdefault(type(action), []).append(spelled(action))
    for actions in by_kind.values():
        fitting = max(1, bisect(list(accumulate(len(words) + 2 for words in actions)), _LINE_WIDTH))
        more = len(actions) - fitting
        yield "; ".join(actions[:fitting]) + (f"; and {more} more, which --json lists" if more else "")
    if not decision.exhaustive:
        yield f"{'and others' if by_kind else 'other moves'}, too many to list"
    elif not by_kind:
        yield "nothing: this was the only legal move"
