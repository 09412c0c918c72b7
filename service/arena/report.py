"""Prints a contest's standings, or the position in which a player failed."""

import json
from collections.abc import Sequence

from rich.console import Console
from rich.table import Table

from domain.games import GAMES
from service.arena.contest import Contest, PlayerFailed
from service.arena.intervals import Estimate
from service.arena.standings import Standing
from service.cli.terminal.drawing import draw
from service.cli.terminal.text import counted, harmless, say

_ACTIONS_SHOWN = 20


def print_standings(console: Console, contest: Contest, standings: Sequence[Standing]) -> None:
    played = f"{counted(contest.deals, 'deal')}, {counted(contest.games, 'game')}"
    say(console, f"{GAMES[contest.game].title} with {counted(contest.seats, 'seat')}: {played}, seed {contest.seed}.")
    columns = {
        "player": [harmless(row.name) + (f" ({row.seats} seats)" if row.seats > 1 else "") for row in standings],
        "wins": [_cell(row.wins, ".1%") for row in standings],
        "rank": [_cell(row.rank, ".2f") for row in standings],
        "score": [_cell(row.score, ".1f") for row in standings],
        "ms a move": [f"{row.ms.mean:.2f}" if row.ms else "" for row in standings],
    }
    shown = {heading: cells for heading, cells in columns.items() if any(cells)}
    table = Table(box=None, pad_edge=False)
    for heading in shown:
        table.add_column(heading, overflow="fold", justify="left" if heading == "player" else "right")
    for cells in zip(*shown.values(), strict=True):
        table.add_row(*cells)
    console.print("", table, "")
    say(console, f"In brackets are 95% intervals. Among equals, each seat wins {1 / contest.seats:.1%}.")


def _cell(estimate: Estimate | None, form: str) -> str:
    if estimate is None:
        return ""
    if estimate.interval is None:
        return f"{estimate.mean:{form}}"
    low, high = estimate.interval
    return f"{estimate.mean:{form}}\n({low:{form}} to {high:{form}})"


def print_failure(console: Console, failure: PlayerFailed) -> None:
    view = failure.view
    for line in str(failure).splitlines():
        say(console, line)
    names = [harmless(seat["name"]) for seat in view["seats"]]
    console.print("", draw(GAMES[view["game"]], failure.state, names, view["you"]), "")
    say(console, f'view["state"] was {json.dumps(view["state"])}')
    if view["decision"]:
        legal = view["decision"]["legal"]
        more = f" and {len(legal) - _ACTIONS_SHOWN} more" if len(legal) > _ACTIONS_SHOWN else ""
        say(console, f'view["decision"]["legal"] was {json.dumps(legal[:_ACTIONS_SHOWN])}{more}')
    say(console, "The same command stops here again. With --json it prints the whole view and feed.")
