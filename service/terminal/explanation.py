"""The explanation of one entry of a record file, in words."""

from rich.console import Console
from rich.padding import Padding

from projections.views.explanation import Explanation, PutDecision, Standpoint, explain
from service.terminal.files import RecordFile, Unusable
from service.terminal.games import DRAWINGS
from service.terminal.text import moment, say, spelled

_ALTERNATIVES_SHOWN = 20
_MOVERS = {
    "player": "the player",
    "bot": "the bot whose seat this is",
    "timeout": "a bot, on the ground that the player's time had run out",
    "stand_in": "a bot, standing in for a player who had left or just run out of time",
}


def explanation_of(file: RecordFile, n: int) -> Explanation | None:
    """None for an entry that lies beyond a fault, so that nothing can be said of it."""
    found = file.audited
    if not 1 <= n <= found.report.entries:
        raise Unusable(file.path, f"There is no entry {n}. This record has entries 1 to {found.report.entries}.")
    entries = [*found.entries, found.refused] if found.refused else found.entries
    return explain(entries, found.table.server_seed, n, file.names) if found.table and n <= len(entries) else None


def print_explanation(console: Console, explanation: Explanation, game: str, names: tuple[str, ...]) -> None:
    say(console)
    say(console, f"Entry {explanation.n}, {moment(explanation.at)}: {explanation.text}", "bold")
    if explanation.by:
        say(console, f"  Move:    {spelled(explanation.action)}")
        say(console, f"  Made by: {_MOVERS[explanation.by]}")
    for sentence in explanation.happened:
        say(console, f"  {sentence}")
    for standpoint in explanation.seats:
        _print_standpoint(console, standpoint, moved=explanation.by is not None)
        say(console, "  What this seat could see:")
        console.print(Padding.indent(DRAWINGS[game](standpoint.state, names, standpoint.seat), 4))


def _print_standpoint(console: Console, standpoint: Standpoint, *, moved: bool) -> None:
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
    say(
        console, f"  Due:             {moment(decision.deadline) if decision.deadline else 'no deadline, as for a bot'}"
    )
    say(console, f"  What {'else ' if moved else ''}it could have played: {_alternatives(decision)}")


def _alternatives(decision: PutDecision) -> str:
    words = [spelled(action) for action in decision.alternatives[:_ALTERNATIVES_SHOWN]]
    if (more := len(decision.alternatives) - len(words)) > 0:
        words.append(f"{more} more, which --json lists")
    if not decision.exhaustive:
        words.append("others, too many to list")
    return "; ".join(words) or "nothing, as this was the only legal move"
