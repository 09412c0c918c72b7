"""The commands of a playing table: moves, resignations, timeouts, and extensions after an outage."""

from collections.abc import Callable

from msgspec import Struct

from domain.canonical import stamp
from domain.refusals import Conflict, Forbidden
from domain.table.aggregate import Decision, Table
from domain.table.clocks import TIMEOUTS_TO_FORFEIT, Outage, Uptime
from domain.table.draft import Draft
from domain.table.entries import AnyMoved, AnyPlan, By, Extended, Finished, Forfeited, Moved, Resigned, Restored, Signed
from domain.table.outcome import outcome
from domain.table.signing import SentSignature
from kifu import Action


class BotMove(Struct, frozen=True):
    """An action that a bot chose. It has no `maker` if the audit could not run that bot again."""

    action: Action
    maker: str | None = None


def seat_of(table: Table, player: str) -> int:
    seat = table.seat_of(player)
    if seat is None:
        raise Forbidden("not_seated", "You have no seat at this table.")
    return seat


def must_be_in_play(table: Table, seat: int) -> None:
    """Refuses unless the game is running and the seat's player is still in it."""
    _must_be_playing(table)
    if departure := table.seats[seat].departure:
        raise Conflict("not_your_turn", f"You {departure.how}, and a bot is playing your seat.")


def move(draft: Draft, seat: int, decision: int, action: Action, signature: SentSignature | None = None) -> AnyMoved:
    """Adds a player's own move and returns its entry, or raises a `Refusal`."""
    table = draft.table
    must_be_in_play(table, seat)
    open_ = table.decision_of(seat)
    if open_ is None:
        raise Conflict("not_your_turn", "The table is not waiting for you.")
    if open_.id != decision:
        raise Conflict("not_your_turn", f"Decision {decision} was not put to you. Yours is {open_.id}.")
    signed = signature.for_move(draft, open_, action) if signature else None
    return _answer(draft, open_, action, "player", signed)


def move_for_bot(draft: Draft, seat: int, decision: int, action: Action, maker: str | None = None) -> None:
    """Adds a bot's move, for its own seat or a departed player's. Does nothing if the decision is closed."""
    open_ = draft.table.decision_of(seat)
    if open_ and open_.id == decision and open_.deadline is None:
        _answer(draft, open_, action, "bot" if draft.table.seats[seat].level else "stand_in", maker=maker)


def move_by_plan(draft: Draft, decision: Decision, action: Action, plan: AnyPlan, step: int | None) -> None:
    _answer(draft, decision, action, "plan", plan=plan, step=step)


def resign(draft: Draft, seat: int, signature: SentSignature | None = None) -> None:
    if not draft.table.seats[seat].departure:
        _must_be_playing(draft.table)
        draft.add(Resigned, (seat,), signature.for_resignation(draft, seat) if signature else None)
        finish_if_over(draft)


def mark_restored(draft: Draft) -> None:
    if not draft.table.over:
        draft.add(Restored)


def give_back_outages(draft: Draft, uptime: Uptime, suspension: Outage | None = None) -> None:
    """Extends the open deadlines by each outage that they have not been extended for.

    `suspension` is a further span, in which this table alone could not be played.
    """
    if not (running := _running_clocks(draft.table)):
        return
    oldest = min(since for since, _ in running)
    outages = [outage.at_table(draft.table.id) for outage in uptime.outages_after(max(oldest, draft.table.extended_to))]
    if suspension:
        outages = sorted(
            [*outages, Outage(max(suspension.start, oldest), suspension.end)], key=lambda outage: outage.start
        )
    for outage in outages:
        remaining = Outage(max(outage.start, draft.table.extended_to), outage.end)
        if any(deadline and remaining.owed(since, deadline) for since, deadline in _running_clocks(draft.table)):
            draft.now = max(draft.now, remaining.end)
            draft.add(Extended, stamp(remaining.start), stamp(remaining.end))


def time_out(draft: Draft, seat: int, decision: int, until: int, choose: Callable[[int], BotMove]) -> None:
    """Enforces a decision's deadline, and every earlier or equal one, if it is no later than `until`.

    `choose` returns the stand-in's move for a seat of `draft.table`.
    """
    while (named := draft.table.decision_of(seat)) and named.id == decision and (named.deadline or until + 1) <= until:
        expired = first_to_expire(draft.table)
        if leaving := forfeiting(draft.table):
            draft.add(Forfeited, leaving)
            finish_if_over(draft)
        for open_ in expired:
            if open_ in draft.table.decisions:
                _stand_in(draft, open_, choose)


def first_to_expire(table: Table) -> list[Decision]:
    """Returns the open decisions that share the earliest deadline."""
    earliest = min((open_.deadline for open_ in table.decisions if open_.deadline is not None), default=-1)
    return [open_ for open_ in table.decisions if open_.deadline == earliest]


def forfeiting(table: Table) -> tuple[int, ...]:
    """Returns the seats that forfeit, together, when the earliest deadline passes."""
    allowed = TIMEOUTS_TO_FORFEIT[table.clock.on_timeout] - 1
    return tuple(open_.seat for open_ in first_to_expire(table) if table.seats[open_.seat].timeouts >= allowed)


def _running_clocks(table: Table) -> list[tuple[int, int | None]]:
    """Returns the start and the deadline of each open decision, or of the time to sit down."""
    if table.sit_by:
        return [(table.seating_from, table.sit_by)]
    return [(open_.opened_at, open_.deadline) for open_ in table.decisions]


def _stand_in(draft: Draft, expired: Decision, choose: Callable[[int], BotMove]) -> None:
    move = choose(expired.seat)
    _answer(draft, expired, move.action, "timeout", maker=move.maker)
    while [open_.seat for open_ in draft.table.decisions] == [expired.seat]:
        move = choose(expired.seat)
        _answer(draft, draft.table.decisions[0], move.action, "stand_in", maker=move.maker)


def _answer(
    draft: Draft,
    decision: Decision,
    action: Action,
    by: By,
    signed: Signed | None = None,
    maker: str | None = None,
    plan: AnyPlan | None = None,
    step: int | None = None,
) -> AnyMoved:
    table = draft.table
    facts = table.game.decide(table.state, decision.seat, action, table.chance)
    moved: AnyMoved = draft.add(Moved, decision.seat, decision.id, action, by, tuple(facts), signed, maker, plan, step)
    finish_if_over(draft)
    return moved


def finish_if_over(draft: Draft) -> None:
    if result := outcome(draft.table):
        draft.add(Finished, result)


def _must_be_playing(table: Table) -> None:
    if table.status != "playing":
        why = "The game has not started: a seat is still empty." if table.status == "waiting" else "This table is over."
        raise Conflict("table_not_playing", why)
