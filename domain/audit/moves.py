"""The `moves` and `result` checks: the rules are run again, and what they give is compared with what is stored."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from domain.audit.actions import read_stored_action
from domain.audit.json_values import exact, shown
from domain.audit.planned_moves import check_plan
from domain.audit.report import Fault
from domain.canonical import jcs
from domain.games import VERSIONS
from domain.refusals import IllegalMove, Malformed
from domain.table.aggregate import Table
from domain.table.entries import AnyEntry, AnyMoved, Finished, Moved, Opened, Resigned, Started
from domain.table.outcome import outcome
from kifu import Fact
from kifu.values import type_name

_ABSENT = object()


def check_options(entry: Opened[Any]) -> Opened[Any]:
    try:
        options = VERSIONS[entry.game, entry.rules].read_options(entry.options, len(entry.seats))
    except Malformed as refusal:
        detail = f"The game has no such options: {shown(refusal.detail)}"
        raise Fault("moves", detail, shown(entry.options), "options that the game allows") from None
    if jcs(options) != exact(entry.options):
        raise Fault("moves", "The options are not in their stored form.", shown(entry.options), shown(options))
    return replace(entry, options=options)


def check_ending(table: Table, entry: AnyEntry) -> None:
    """Checks that a playing table finishes exactly when its game is over, and with the right result."""
    due = outcome(table)
    if isinstance(entry, Finished):
        if due is None:
            raise Fault("result", "The game was not over yet.", shown(entry.result), "the game to go on")
        if entry.result != due:
            detail = "The result is not the one that the moves lead to."
            raise Fault("result", detail, shown(entry.result), shown(due))
    elif due:
        raise Fault("result", "The game was over, but the record goes on.", type_name(type(entry)), shown(due))


def check_play(table: Table, entry: AnyEntry) -> AnyEntry:
    """Checks a deal, move or resignation, and returns the entry with the action and facts that the rules give.

    The stored values are replaced so that a forged fact is never applied.
    """
    match entry:
        case Moved():
            return _check_move(table, entry)
        case Started():
            facts = tuple(table.game.start(len(table.seats), table.opened.options, table.chance))
            _check_facts(facts, entry.facts, "The deal is not the one that the seeds give.")
            return replace(entry, facts=facts)
        case Resigned(seats=seats):
            if seats not in [(number,) for number, seat in enumerate(table.seats) if seat.attended]:
                detail = "Only a player who is still playing can resign, and each does so alone."
                raise Fault("moves", detail, f"seats {shown(seats)}", "one seat with a player in it")
    return entry


def _check_move(table: Table, entry: AnyMoved) -> AnyMoved:
    decision = table.decision_of(entry.seat)
    if decision is None:
        awaited = " or ".join(f"seat {open_.seat}" for open_ in table.decisions)
        raise Fault("moves", "This move is out of turn.", f"a move by seat {entry.seat}", f"a move by {awaited}")
    if decision.id != entry.decision:
        detail = "This move answers a decision that was not open."
        raise Fault("moves", detail, f"decision {entry.decision}", f"decision {decision.id}")
    try:
        action = read_stored_action(table.game, entry.action)
        facts = tuple(table.game.decide(table.state, entry.seat, action, table.chance))
    except (IllegalMove, Malformed) as refusal:
        detail = f"The rules refuse this move ({refusal.code}): {shown(refusal.detail)}"
        legal = table.game.choices(table.state, entry.seat).legal
        raise Fault("moves", detail, shown(entry.action), f"a legal move: {shown(legal)}") from None
    _check_facts(facts, entry.facts, "What is stored is not what the rules and the seeds make of this move.")
    return check_plan(table, replace(entry, action=action, facts=facts))


def _check_facts(facts: Sequence[Fact], stored: Sequence[object], detail: str) -> None:
    if jcs(facts) == exact(stored):
        return
    for fact, raw in zip_longest(facts, stored, fillvalue=_ABSENT):
        if fact is _ABSENT:
            raise Fault("moves", detail, shown(raw), "no more facts")
        if raw is _ABSENT:
            raise Fault("moves", detail, "no more facts", shown(fact))
        if jcs(fact) != exact(raw):
            raise Fault("moves", detail, shown(raw), shown(fact))
