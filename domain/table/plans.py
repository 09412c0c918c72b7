"""Plans: moves that a player chooses ahead, which are played as soon as the game asks for them.

Setting a plan adds no entry, since that would tell the others. How far a plan has got follows from the seat's last
move, so a plan never changes once it is set.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

from domain.refusals import Conflict, Malformed
from domain.table import play
from domain.table.aggregate import Table
from domain.table.draft import Draft
from domain.table.entries import AnyPlan, Plan
from domain.table.signing import SentSignature
from kifu import Action, AnyGame

MOST_STEPS = 32
MOST_ACTIONS = 512

Steps = tuple[tuple[Action, ...], ...]


class PlanStore(Protocol):
    def at(self, table: Table) -> Mapping[int, AnyPlan]:
        """Returns a table's plans by seat. One that another process has just set may be missing."""

    def read(self, table: Table) -> Mapping[int, AnyPlan]:
        """Returns a table's plans by seat, with none missing."""

    def put(self, table: Table, seat: int, plan: AnyPlan | None) -> None:
        """Replaces or removes a seat's plan."""


class PlannedMove(NamedTuple):
    action: Action
    step: int | None
    """None for a forced move."""


def size_fault(steps: Sequence[Sequence[object]]) -> str | None:
    if len(steps) > MOST_STEPS or sum(map(len, steps)) > MOST_ACTIONS:
        return f"A plan has at most {MOST_STEPS} steps, and {MOST_ACTIONS} actions in all."
    return None if all(steps) else "Each step needs at least one action."


def read_steps(game: AnyGame, typed: Sequence[Sequence[object]]) -> Steps:
    return tuple(
        tuple(game.read_action(action, at=f"steps.{step}.{place}") for place, action in enumerate(actions))
        for step, actions in enumerate(typed)
    )


def new_plan(
    draft: Draft,
    seat: int,
    steps: Steps,
    forced: bool,
    seen: int | None,
    signature: SentSignature | None,
    current: AnyPlan | None,
) -> AnyPlan | None:
    """Returns the plan that the seat has after this request, or raises a `Refusal`.

    A request that names its `seen` can be repeated: it then leaves the `current` plan as it is.
    """
    table, last = draft.table, draft.table.seats[seat].last_move
    if signature and seen not in (None, signature.seen):
        raise Malformed({"seen": ["Must be the same as `signed.seen`."]})
    seen = signature.seen if signature else seen
    for earlier in (current, last and last.plan):
        if earlier and (earlier.steps, earlier.forced, earlier.seen) == (steps, forced, seen):
            return current
    play.must_be_in_play(table, seat)
    plan = Plan(
        steps, forced, seen or draft.parent_n, signature.for_plan(draft, seat, steps, forced) if signature else None
    )
    if plan.seen > draft.parent_n:
        raise Malformed({"seen": [f"Must be the `n` of the view that you acted on: {draft.parent_n} at most."]})
    if _predates_restore(table, plan):
        raise Conflict("decision_closed", "The table was restored after the view that you planned on. Read it again.")
    if current and current.seen > plan.seen:
        # A request that is sent again, or arrives late, must not bring back a plan that its player has replaced.
        raise Conflict("decision_closed", "You have set a plan on a later view than this one. Read the table again.")
    if steps and last and last.n > plan.seen:
        detail = f"Your seat has moved since the view that you planned on, in entry {last.n}. Read the table again."
        raise Conflict("decision_closed", detail, n=last.n, by=last.by)
    return plan if steps or forced else None


def follow(draft: Draft, plans: Mapping[int, AnyPlan]) -> None:
    """Adds every move that the plans now make, including those for decisions that these moves open."""
    while True:
        for decision in draft.table.decisions:
            if (plan := plans.get(decision.seat)) and (move := planned_move(draft.table, decision.seat, plan)):
                play.move_by_plan(draft, decision, move.action, plan, move.step)
                break
        else:
            return


def planned_move(table: Table, seat: int, plan: AnyPlan) -> PlannedMove | None:
    """Returns the plan's answer to the seat's open decision, or None if its player must be asked."""
    if not is_in_force(table, seat, plan):
        return None
    if (step := _next_step(table, seat, plan)) is not None and (action := _first_legal(table, seat, plan.steps[step])):
        return PlannedMove(action, step)
    if plan.forced and (choices := table.game.choices(table.state, seat)).exhaustive and len(choices.legal) == 1:
        return PlannedMove(choices.legal[0], None)
    return None


def steps_left(table: Table, seat: int, plan: AnyPlan) -> Steps:
    """Returns the steps that may still be played."""
    step = _next_step(table, seat, plan) if is_in_force(table, seat, plan) else None
    if step is None or (table.decision_of(seat) and not _first_legal(table, seat, plan.steps[step])):
        return ()
    return plan.steps[step:]


def is_in_force(table: Table, seat: int, plan: AnyPlan) -> bool:
    return table.plays(seat) and not _predates_restore(table, plan)


def _predates_restore(table: Table, plan: AnyPlan) -> bool:
    """Whether the plan is from before a restore. That ends it, as a restore can bring back a withdrawn plan."""
    return table.restored is not None and plan.seen < table.restored.n


def _next_step(table: Table, seat: int, plan: AnyPlan) -> int | None:
    """Returns the step for the seat's next move. There is none after any move that was not the step before."""
    last = table.seats[seat].last_move
    if last is None or last.n <= plan.seen:
        step = 0
    elif last.step is not None and last.plan == plan:
        step = last.step + 1
    else:
        return None
    return step if step < len(plan.steps) else None


def _first_legal(table: Table, seat: int, actions: Sequence[Action]) -> Action | None:
    # The rules are asked, because the list of legal actions need not be exhaustive.
    for action in actions:
        # Any exception refuses it. A fault in a game's code must not fail the move of the player before.
        with suppress(Exception):
            tuple(table.game.decide(table.state, seat, action, table.chance))
            return action
    return None
